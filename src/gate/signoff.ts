// Where the gate meets signatures. Their code is loaded only if the lock has some, or is known to have had.
import type { Approvals } from '../core/approvals.ts';
import type { Reason } from '../core/decision.ts';
import type { LedgerSuite } from '../core/ledger.ts';
import type { Against } from '../core/run.ts';
import type { SignatureNote } from '../core/signature.ts';
import { today } from '../core/time.ts';
import type { Project } from '../project/load-project.ts';
import { readLock } from '../project/lock.ts';
import type { Setup } from '../runs/start-run.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import type { RubricBook } from '../signoff/rubric-book.ts';
import { strayLocks } from '../signoff/stray-locks.ts';
import { witnessesOf } from '../signoff/witnesses.ts';

type Loaded = Pick<Setup, 'suites' | 'selection'> & { book?: RubricBook };

/** Undefined where the lock has no signed line. */
export async function signedBook(workspace: Workspace): Promise<RubricBook | undefined> {
  const lock = await readLock(workspace.project.directory);
  if (lock.signed.length === 0) return undefined;
  return (await import('../signoff/rubric-book.ts')).openRubricBook(workspace, lock);
}

/** The overrulings and waivers that count. */
export async function readApprovals(directory: string): Promise<Approvals> {
  const lock = await readLock(directory);
  if (lock.signed.length === 0 || lock.overrulings.length + lock.waivers.length === 0) return lock;
  const { trustOf } = await import('../signoff/trust.ts');
  const { approvalsInForce } = await import('../signoff/approvals-in-force.ts');
  return approvalsInForce(lock, await trustOf(lock, today()));
}

/** What is wrong with the lock, in itself or against the baseline, git and the compared commit. */
export async function lockReasons(
  project: Project,
  { book, suites }: Omit<Loaded, 'selection'>,
  against?: Against,
): Promise<Reason[]> {
  const witnesses = await witnessesOf(project, {
    history: book !== undefined || suites.some(({ rubrics }) => rubrics.some(({ signoff }) => signoff)),
    compared: against?.kind === 'commit' ? against : undefined,
  });
  if (!book && witnesses.remembered.length + witnesses.locks.length === 0) return [];
  const { lockProblems, readTrust } = await import('../signoff/lock-problems.ts');
  return book
    ? lockProblems(project, book.lock, book.trust, witnesses)
    : (await readTrust(project, witnesses)).problems;
}

/** For a plain run, which answers only for what it ran. */
export async function runReasons(workspace: Workspace, { book, ...loaded }: Loaded): Promise<Reason[]> {
  if (!book) return [];
  const { signatureReasons } = await import('../signoff/signature-reasons.ts');
  return [
    ...(await lockReasons(workspace.project, { ...loaded, book })),
    ...(await signatureReasons(workspace, book, loaded)),
  ];
}

/** For a gate, which answers for every signature. */
export async function releaseReasons(
  workspace: Workspace,
  { book, ...loaded }: Loaded,
  against?: Against,
): Promise<Reason[]> {
  const awaiting = loaded.suites
    .flatMap(({ rubrics }) => rubrics)
    .filter(({ name, signoff }) => signoff && !book?.trust.rubrics.has(name));
  const reasons = [
    ...(await lockReasons(workspace.project, { ...loaded, book }, against)),
    ...(awaiting.length > 0 ? await strayLocks(workspace.project, awaiting) : []),
  ];
  if (!book) return reasons;
  const { signatureReasons } = await import('../signoff/signature-reasons.ts');
  return [...reasons, ...(await signatureReasons(workspace, book, { ...loaded, release: { against } }))];
}

/** Tells the ledger of these suites which cases each signature covers. */
export async function enterSignatures(
  workspace: Workspace,
  { book, suites }: Omit<Loaded, 'selection'>,
  ledger: LedgerSuite[],
): Promise<void> {
  if (!book) return;
  const { noteUnsignedCases } = await import('../signoff/note-unsigned-cases.ts');
  await noteUnsignedCases(workspace, book, suites, ledger);
}

export function signaturesOf(suites: Suite[]): SignatureNote[] {
  return [...new Set(suites.flatMap(({ signatures }) => signatures))];
}
