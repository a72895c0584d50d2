import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Reason } from '../core/decision.ts';
import { keepUsageError, UsageError } from '../core/errors.ts';
import { today } from '../core/time.ts';
import { askGit } from '../project/git/run-git.ts';
import type { Project } from '../project/load-project.ts';
import { LOCK_FILE, readLock } from '../project/lock.ts';
import type { Rubric } from '../project/rubric.ts';

/**
 * The lock is found beside the configuration, so moving or copying that file would leave the signatures behind.
 * `unsigned` are the rubrics that await a signature here.
 */
export async function strayLocks({ directory }: Project, unsigned: Rubric[]): Promise<Reason[]> {
  const anywhere = ['--cached', '--others', '--exclude-standard', '--', `:(top,glob)**/${LOCK_FILE}`];
  const files = new Set((await askGit(directory, ['ls-files', '-z', ...anywhere]))?.split('\0'));
  const reasons: Reason[] = [];
  for (const file of files) {
    const home = dirname(resolve(directory, file));
    if (file === '' || home === directory) continue;
    const lock = await readLock(home).catch(keepUsageError);
    if (lock instanceof UsageError || lock.signed.length === 0) continue;
    const { signaturesInForce, trustOf } = await import('./trust.ts');
    for (const { act } of signaturesInForce(await trustOf(lock, today()))) {
      const signedFile = resolve(home, act.rubric.path);
      // Another project may have a rubric of the same name in a file of its own.
      const isSame = ({ name, path }: Rubric) =>
        name === act.rubric.name && (resolve(directory, path) === signedFile || !existsSync(signedFile));
      if (unsigned.some(isSame)) reasons.push(signedElsewhere(act.rubric.name, file));
    }
  }
  return reasons;
}

function signedElsewhere(rubric: string, file: string): Reason {
  return {
    kind: 'signed-elsewhere',
    effect: 'inconclusive',
    message: `Rubric "${rubric}" is signed in ${file}, but only the lock beside the configuration counts.`,
    remedy: `Keep the configuration, ${LOCK_FILE} and the baseline in one folder, or have the rubric signed here too.`,
  };
}
