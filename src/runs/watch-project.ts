import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeVersion } from '../project/git/code-version.ts';
import { loadProject, type Project } from '../project/load-project.ts';
import { evaluationFiles, promptPaths } from './contender.ts';

const POLL_MS = 300;

/**
 * Yields at once, and again whenever code, prompts, cases, rubrics or the configuration have changed. It compares
 * versions rather than listening to the file system, so a target's own logs never set it off.
 */
export async function* watchProject(config: string | undefined, signal: AbortSignal): AsyncGenerator<void> {
  let project = await loadProject(config);
  let seen: string | undefined;
  while (!signal.aborted) {
    const started = performance.now();
    if ((await fingerprint(project)) === seen) {
      // In a large repository, looking takes a while: keep it to a small share of the time.
      await sleep(Math.max(POLL_MS, 5 * (performance.now() - started)), undefined, { signal }).catch(
        () => {},
      );
      continue;
    }
    // The run reports a broken configuration; until it is mended, the same files are watched.
    project = await loadProject(config).catch(() => project);
    seen = await fingerprint(project);
    yield;
  }
}

async function fingerprint(project: Project): Promise<string> {
  const ofTargets = Object.values(project.config.targets).flatMap((spec) =>
    'recorded' in spec ? (spec.file ?? []) : Object.values(promptPaths(spec)),
  );
  const files = [...evaluationFiles(project), ...ofTargets.map((path) => resolve(project.directory, path))];
  const times = await Promise.all(
    files.map((file) =>
      stat(file).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      ),
    ),
  );
  return String([await codeVersion(project.directory, []), ...times]);
}
