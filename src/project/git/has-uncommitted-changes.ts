import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { askGit } from './run-git.ts';

/** Whether overwriting the file would lose something that no commit holds. Outside git, it would. */
export async function hasUncommittedChanges(file: string): Promise<boolean> {
  if (!existsSync(file)) return false;
  const real = await realpath(file);
  const name = basename(real);
  // Hashes, since `git status` is silent on files that are ignored or marked as unchanged.
  const [committed, present] = await Promise.all([
    askGit(dirname(real), ['rev-parse', '--verify', '--quiet', `HEAD:./${name}`]),
    askGit(dirname(real), ['hash-object', '--', name]),
  ]);
  return committed === undefined || committed !== present;
}
