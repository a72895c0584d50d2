import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { bytesHash } from '../../core/hash.ts';
import { named } from '../../core/named.ts';
import { hasUncommittedChanges } from '../../project/git/has-uncommitted-changes.ts';
import type { Project } from '../../project/load-project.ts';
import { isWithin } from '../../project/paths.ts';
import { readText } from '../../project/read-text.ts';
import { unwritable } from '../../project/unwritable.ts';
import { readContent } from '../../store/contents.ts';
import { makeStoreFolder, STORE_FOLDER } from '../../store/open-store.ts';
import { findRun } from '../../store/runs.ts';
import { promptPaths } from '../contender.ts';
import { type WorkspaceOptions, withWorkspace } from '../workspace.ts';

export interface RestoreOptions extends WorkspaceOptions {
  /** By default, all of the run's prompts. */
  prompt?: string;
  /** Replace uncommitted work too, after keeping a copy of it. */
  force?: boolean;
}

export interface Restored {
  name: string;
  path: string;
  changed: boolean;
  /** Where the uncommitted text that it replaced now is. */
  copy?: string;
}

/** Writes the prompts of a stored run back to their files: all of them, or none. */
export function restorePrompts(
  reference: string,
  options: RestoreOptions = {},
): Promise<{ run: string; prompts: Restored[] }> {
  return withWorkspace(options, async ({ project, store }) => {
    const { id, plan } = await findRun(store, reference);
    const { prompts, name: target } = plan.candidate;
    const names = options.prompt === undefined ? Object.keys(prompts) : [options.prompt];
    if (names.length === 0) {
      throw new UsageError(`Target "${target}" declared no prompts in run ${id}.`, {
        remedy: 'List its prompt files under `prompts` to have them tracked.',
      });
    }

    const steps = [];
    for (const name of names) {
      const { path: then, hash } = named(prompts, name, 'prompt');
      const path = pathToday(project, target, name, then);
      const file = resolve(project.directory, path);
      const changed = !existsSync(file) || bytesHash(await readText(file)) !== hash;
      const uncommitted = changed && (await hasUncommittedChanges(file));
      if (uncommitted && !options.force) {
        throw new UsageError('It has changes that are not committed, so nothing was restored.', {
          place: path,
          remedy: 'Commit or stash them, or give --force, which keeps a copy.',
        });
      }
      steps.push({ name, path, file, changed, uncommitted, text: await readContent(store, hash) });
    }

    const restored: Restored[] = [];
    for (const { name, path, file, changed, uncommitted, text } of steps) {
      const copy = uncommitted ? await keepCopy(project, file) : undefined;
      if (changed) {
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, text).catch((error) => Promise.reject(unwritable(path, error)));
      }
      restored.push({ name, path, changed, copy });
    }
    return { run: id, prompts: restored };
  });
}

/** Where the target reads that prompt now. An imported run's own path is followed only inside the project. */
function pathToday({ config, directory }: Project, target: string, name: string, then: string): string {
  const spec = config.targets[target];
  const declared = spec && promptPaths(spec)[name];
  if (declared) return declared;
  if (isWithin(directory, resolve(directory, then)) && !/(^|[\\/])\.[^.\\/]/.test(then)) return then;
  throw new UsageError(`Target "${target}" no longer declares the prompt "${name}".`, {
    remedy: 'Declare it under `prompts`, with the file to restore it to.',
  });
}

async function keepCopy({ directory }: Project, file: string): Promise<string> {
  const copy = join(
    STORE_FOLDER,
    'replaced',
    `${bytesHash(await readText(file)).slice(0, 8)}-${basename(file)}`,
  );
  makeStoreFolder(directory);
  await mkdir(dirname(join(directory, copy)), { recursive: true });
  await copyFile(file, join(directory, copy));
  return copy;
}
