import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { keepUsageError, UsageError } from '../core/errors.ts';
import { today } from '../core/time.ts';
import type { Project } from '../project/load-project.ts';
import { addToLock, type Lock, lockLines, lockOf, readLock } from '../project/lock.ts';
import type { Edit, FileEdit } from '../project/schema/edit.ts';
import { updateFile } from '../project/update-file.ts';
import { isDamage } from '../signoff/reasons.ts';
import { rememberInBaseline } from '../signoff/remember.ts';
import { type Trust, trustOf } from '../signoff/trust.ts';
import { mergeFileEdit } from './merge-file-edit.ts';

export async function pulledEdits({ directory }: Project): Promise<Set<string>> {
  return new Set((await readLock(directory)).pulled.map(({ edit }) => edit));
}

export const marksOf = (edits: Edit[]): Pick<Lock, 'pulled'> => ({
  pulled: edits.map(({ id, at }) => ({ edit: id, at })),
});

/**
 * Brings edits into the project's files in order, and notes them in the lock. One that does not fit changes nothing,
 * and the answer says why, by its id.
 */
export async function applyEdits(
  project: Project,
  edits: Iterable<Edit> | AsyncIterable<Edit>,
): Promise<Map<string, string>> {
  const problems = new Map<string, string>();
  const refuse = (ids: string[]) => (error: unknown) => {
    for (const id of ids) problems.set(id, keepUsageError(error).message);
  };
  // Each write of the lock goes through all its lines, so edits that can be applied twice share one.
  const unnoted = new Map<string, string[]>();
  async function note(): Promise<void> {
    if (unnoted.size === 0) return;
    await addToLock(project.directory, lockOf([...unnoted.values()].flat())).catch(
      refuse([...unnoted.keys()]),
    );
    unnoted.clear();
  }

  async function apply(edit: Edit): Promise<void> {
    if (edit.kind === 'file') {
      await writeFileEdit(project, edit);
      unnoted.set(edit.id, lockLines(marksOf([edit])));
      return edit.before === null ? undefined : note();
    }
    const added = lockOf(edit.lines);
    if (added.signed.length === 0)
      return void unnoted.set(edit.id, lockLines({ ...added, ...marksOf([edit]) }));
    await note();
    const trust = await verified(await readLock(project.directory), added);
    await addToLock(project.directory, { ...added, ...marksOf([edit]) });
    await rememberInBaseline(project, trust);
  }

  for await (const edit of edits) await apply(edit).catch(refuse([edit.id]));
  await note();
  return problems;
}

async function writeFileEdit(project: Project, edit: FileEdit): Promise<void> {
  const file = resolve(project.directory, edit.path);
  // Once before any folder is made, and again when no other process can write the file.
  await mergeFileEdit(project, edit);
  await mkdir(dirname(file), { recursive: true });
  await updateFile(file, () => mergeFileEdit(project, edit));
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
