import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { Project } from '../load-project.ts';
import { provideDependencies } from './provide-dependencies.ts';
import { resolveCommit } from './resolve-commit.ts';
import { runGit } from './run-git.ts';
import { createWorktree } from './worktree.ts';

export interface Checkout {
  commit: string;
  /** The project's folder inside the checkout. */
  directory: string;
  remove(): Promise<void>;
}

/** Another commit of the project, ready to run. Once it is returned, removing it is up to the caller. */
export async function checkoutCommit(
  project: Project,
  ref: string,
  onOutput: (text: string) => void,
  signal: AbortSignal,
): Promise<Checkout> {
  signal.throwIfAborted();
  const today = resolve((await runGit(project.directory, ['rev-parse', '--show-toplevel'])).slice(0, -1));
  const commit = await resolveCommit(today, ref);
  const folder = relative(today, await realpath(project.directory));
  const { root, remove } = await createWorktree(today, commit);
  const directory = join(root, folder);
  try {
    if (!existsSync(directory)) {
      throw new UsageError(`"${ref}" has no folder ${folder}.`, {
        remedy: 'Compare with a commit that has this project.',
      });
    }
    await provideDependencies({ config: project.config, today, root, folder, commit, onOutput, signal });
    signal.throwIfAborted();
  } catch (error) {
    await remove();
    throw error;
  }
  return { commit, directory, remove };
}
