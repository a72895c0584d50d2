import { userInfo } from 'node:os';
import { askGit } from './run-git.ts';

/** Who to record as the author of a write. */
export async function currentUser(directory: string): Promise<string> {
  return (
    process.env.COUNTERSIGN_USER?.trim() ||
    (await askGit(directory, ['config', 'user.name'])) ||
    (await askGit(directory, ['config', 'user.email'])) ||
    systemUser()
  );
}

function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no account.
    return `uid ${process.getuid?.()}`;
  }
}
