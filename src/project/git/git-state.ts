import type { GitState } from '../../core/run.ts';
import { askGit } from './run-git.ts';
import { untrackedSources } from './source-files.ts';

/** Null outside git, and before the first commit. */
export async function gitState(directory: string): Promise<GitState | null> {
  const [status, untracked] = await Promise.all([
    askGit(directory, ['status', '--porcelain=v2', '--branch', '--no-ahead-behind', '--untracked-files=no']),
    untrackedSources(directory).catch(() => []),
  ]);
  const commit = status?.match(/^# branch\.oid ([0-9a-f]+)$/m)?.[1];
  if (!status || !commit) return null;
  const head = status.match(/^# branch\.head (.+)$/m)?.[1];
  return {
    commit,
    branch: head === undefined || head === '(detached)' ? null : head,
    dirty: /^[^#]/m.test(status) || untracked.length > 0,
  };
}
