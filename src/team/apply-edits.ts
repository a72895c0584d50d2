import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { keepUsageError, UsageError } from '../core/errors.ts';
import { today } from '../core/time.ts';
import type { Project } from '../project/load-project.ts';
import { addToLock, type Lock, lockOf, readLock } from '../project/lock.ts';
import type { Edit } from '../project/schema/edit.ts';
import { updateFile } from '../project/update-file.ts';
import { isDamage } from '../signoff/reasons.ts';
import { rememberInBaseline } from '../signoff/remember.ts';
import { type Trust, trustOf } from '../signoff/trust.ts';
import { mergeFileEdit } from './merge-file-edit.ts';

export async function pulledEdits({ directory }: Project): Promise<Set<string>> {
  return new Set((await readLock(directory)).pulled.map(({ edit }) => edit));
}

export const markOf = ({ id, at }: Edit): Pick<Lock, 'pulled'> => ({ pulled: [{ edit: id, at }] });

/**
 * Brings an edit into the project's files, and notes it in the lock. One that does not fit changes nothing, and
 * the answer says why.
 */
export function applyEdit(project: Project, edit: Edit): Promise<string | undefined> {
  return apply(project, edit).then(
    () => undefined,
    (error) => keepUsageError(error).message,
  );
}

async function apply(project: Project, edit: Edit): Promise<void> {
  const { directory } = project;
  if (edit.kind === 'file') {
    const file = resolve(directory, edit.path);
    // Once before any folder is made, and again when no other process can write the file.
    await mergeFileEdit(project, edit);
    await mkdir(dirname(file), { recursive: true });
    await updateFile(file, () => mergeFileEdit(project, edit));
    return addToLock(directory, markOf(edit));
  }
  const added = lockOf(edit.lines);
  const trust = added.signed.length > 0 ? await verified(await readLock(directory), added) : undefined;
  await addToLock(directory, { ...added, ...markOf(edit) });
  if (trust) await rememberInBaseline(project, trust);
}

/** The server is not trusted: a signature counts only if it holds up here, as it must in a gate. */
async function verified(lock: Lock, added: Lock): Promise<Trust> {
  const known = new Set((await trustOf(lock, today())).problems.map(({ message }) => message));
  const trust = await trustOf({ signed: [...lock.signed, ...added.signed] }, today());
  const damage = trust.problems.find((problem) => isDamage(problem) && !known.has(problem.message));
  if (!damage) return trust;
  throw new UsageError(`It would damage the lock. ${damage.message}`, {
    remedy: 'Pull on a branch that holds all that the server was started from.',
  });
}
