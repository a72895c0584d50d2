import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { hasCode } from '../has-code.ts';
import { askGit, listGit, runGit } from './run-git.ts';

/** Names the process that owns it, so that a later run can tell a leftover from a checkout in use. */
const TEMPORARY_FOLDER = /^(.*[\\/]countersign-checkout-(\d+)-\w{6})[\\/]/;

export interface Worktree {
  root: string;
  remove(): Promise<void>;
}

/** A temporary checkout of a commit, with those submodules that the repository has checked out. */
export async function createWorktree(repository: string, commit: string): Promise<Worktree> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), `countersign-checkout-${process.pid}-`)));
  const added: { source: string; path: string }[] = [];
  const remove = async () => {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    await Promise.all(added.splice(0).map(({ source, path }) => unregister(source, path)));
  };
  const add = async (source: string, revision: string, path: string) => {
    await removeLeftovers(source);
    added.push({ source, path });
    await runGit(source, ['worktree', 'add', '--quiet', '--detach', path, revision]);
    if (!existsSync(join(path, '.gitmodules'))) return;
    for (const record of await listGit(path, ['ls-files', '-z', '--stage'])) {
      const [, pinned, name] = record.match(/^160000 (\w+) \d\t(.*)$/s) ?? [];
      if (!pinned || !name || !existsSync(join(source, name, '.git'))) continue;
      await add(join(source, name), pinned, join(path, name));
    }
  };
  const root = join(folder, basename(repository));
  try {
    await add(repository, commit, root);
  } catch (error) {
    await remove();
    throw error;
  }
  return { root, remove };
}

/** Not `git worktree prune`, which would also forget the user's own worktrees on an unplugged disk. */
function unregister(repository: string, path: string): Promise<unknown> {
  return askGit(repository, ['worktree', 'remove', '--force', '--force', path]);
}

async function removeLeftovers(repository: string): Promise<void> {
  const listing = await runGit(repository, ['worktree', 'list', '--porcelain']);
  for (const [, path = ''] of listing.matchAll(/^worktree (.+)$/gm)) {
    const [, folder, owner] = path.match(TEMPORARY_FOLDER) ?? [];
    if (!folder || isRunning(Number(owner))) continue;
    // Another user's leftover cannot be removed, and is no reason to stop.
    await rm(folder, { recursive: true, force: true }).catch(() => {});
    await unregister(repository, path);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}
