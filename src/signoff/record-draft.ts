import { resolve } from 'node:path';
import type { AuditEvent } from '../core/audit.ts';
import { UsageError } from '../core/errors.ts';
import { ageOf, MINUTE, today } from '../core/time.ts';
import { baselinePath, readBaseline } from '../project/baseline-file.ts';
import type { Lock } from '../project/lock.ts';
import type { Proof } from '../project/schema/lock/signed.ts';
import { editLock } from '../runs/edit-project.ts';
import type { Workspace } from '../runs/workspace.ts';
import { appendAudit } from '../store/audit.ts';
import { type Draft, soundTrust } from './draft.ts';
import { newlyBaselined, rememberInBaseline } from './remember.ts';
import { rulingEvents } from './ruling-events.ts';
import { type Recorded, rulingHash, statementHash } from './statement.ts';
import { type Trust, trustOf } from './trust.ts';

const FRESH_FOR_MS = 60 * MINUTE;
const AGAIN = 'Nothing was recorded. Start again, and sign with the signer’s own key.';

/** Verifies the proof as a gate would, then writes the lock, the baseline's memory of it, and the audit trail. */
export async function recordDraft(
  workspace: Workspace,
  { statement, attached }: Pick<Draft, 'statement' | 'attached'>,
  proof: Proof,
): Promise<Recorded> {
  const { project, store } = workspace;
  const entry: Recorded = { ...statement, proof, hash: statementHash(statement) };
  const { lock, trust: before } = await soundTrust(project);
  if (before.acts.some(({ hash }) => hash === entry.hash)) return entry;
  const trust = await trustOf({ signed: [...lock.signed, entry] }, today());
  refuseUnsound(entry, before, trust);
  const lines = linesFor(entry, attached, lock);

  const baseline = await readBaseline(resolve(project.directory, baselinePath(project)));
  const baselined = baseline ? newlyBaselined(lock, trust, baseline) : [];
  await editLock(workspace, { ...lines, baselined, signed: [entry] });
  await rememberInBaseline(project, trust);
  await appendAudit(store, eventsOf(entry, lines));
  return entry;
}

function refuseUnsound(entry: Recorded, before: Trust, after: Trust): void {
  const refuse = (problem: string) => {
    throw new UsageError(problem, { remedy: AGAIN });
  };
  if (Math.abs(ageOf(entry.at)) > FRESH_FOR_MS) refuse('The statement’s time is more than an hour from now.');
  if (entry.root !== before.root || !after.acts.some(({ hash }) => hash === entry.hash))
    refuse(`This was not signed by "${entry.by.id}", or they are not entitled to sign it.`);
  if (after.problems.some(({ message }) => !before.problems.some((known) => known.message === message)))
    refuse('The lock has changed since this statement was prepared.');
}

/** Of the attached lines, those that the statement names and the lock lacks. All that it names must be there. */
function linesFor({ act }: Recorded, attached: Draft['attached'], lock: Lock): Draft['attached'] {
  const { overrulings = [], waivers = [], rosters = [] } = attached;
  const needed =
    act.type === 'rulings'
      ? act.rulings
      : act.type === 'signature'
        ? act.rubric.suites.map(({ roster }) => roster)
        : [];
  const given = [...[...overrulings, ...waivers].map(rulingHash), ...rosters.map(({ digest }) => digest)];
  if (String(needed.toSorted()) !== String(given.sort()))
    throw new UsageError('The attached lines are not those that the statement names.', { remedy: AGAIN });
  const isNew = ({ digest, cases }: (typeof rosters)[number]) =>
    !lock.rosters.some((known) => known.digest === digest && known.cases === cases);
  return { overrulings, waivers, rosters: rosters.filter(isNew) };
}

function eventsOf({ act, by, hash: statement }: Recorded, lines: Draft['attached']): AuditEvent[] {
  const event = (action: AuditEvent['action'], about: AuditEvent['about']) => ({
    action,
    by: by.name,
    about: { ...about, statement },
  });
  switch (act.type) {
    case 'signer':
      return [
        event('signer', {
          signer: act.id,
          change: 'added',
          ...(by.admission === null && { as: 'first signer' }),
        }),
      ];
    case 'removal':
      return [event('signer', { signer: act.id, change: 'removed' })];
    case 'signature':
      return [event('signature', { rubric: act.rubric.name })];
    case 'withdrawal':
      return [event('withdrawal', { rubric: act.rubric })];
    case 'rulings':
      return rulingEvents(lines, { statement });
    case 'baseline':
      return act.losses.map(({ rubric, worse, lost }) => event('waiver', { rubric, worse, lost }));
  }
}
