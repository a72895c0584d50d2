import type { HeldOut } from '../../core/alignment.ts';
import { contentHash } from '../../core/hash.ts';
import { canonicalJson } from '../../core/json.ts';
import type { CriterionKey } from '../../core/label.ts';
import { now } from '../../core/time.ts';
import {
  assessJudge,
  explainAssessment,
  isAttempt,
  isValidationOf,
  type Validation,
} from '../../core/validation.ts';
import { type Lock, readLock } from '../../project/lock.ts';
import { editLock } from '../../runs/edit-project.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readLooks, type StoredLook, saveLook } from '../../store/alignments.ts';
import { appendAudit } from '../../store/audit.ts';
import { inTransaction, type Store } from '../../store/store.ts';
import { figuresOf, strictConfusion } from './figures.ts';
import type { Judge } from './judge.ts';
import { countHeldOutTies, firstOfEach, type Graded } from './labelled.ts';

export type Seen = Lock['looks'][number]['saw'];

/** The store remembers a look that was reverted in git, and the lock one that was made on another machine. */
export async function looksAt(
  store: Store,
  lock: Lock,
  criterion: CriterionKey,
): Promise<Map<string, StoredLook>> {
  const locked = lock.looks.filter((look) => look.criterion === criterion);
  return new Map([...locked, ...(await readLooks(store, criterion))].map((look) => [look.digest, look]));
}

/** Names a judge together with all that it and the experts said. */
export function digestOf(judge: Judge, rows: Graded[], saw: Seen): string {
  const rulings = rows.map(({ item, outcome, verdict }) => [item.id, outcome, verdict.outcome]);
  const who = judge.kind === 'recorded' ? { name: judge.name } : { hash: judge.hash };
  return contentHash('look/1', { criterion: judge.criterion.key, who, rulings, saw }).slice(0, 32);
}

/**
 * Decides the status from these held-out items. The look is on record before anyone can see its result.
 * A recorded judge costs a look too, but gets no validation.
 */
export async function lookAtHeldOut(
  { store, project, keepsEdits }: Workspace,
  judge: Judge,
  { rows, quoted }: Record<'rows' | 'quoted', Graded[]>,
  seen: Seen[],
): Promise<Omit<HeldOut, 'withheld'>> {
  const { bar } = judge;
  const criterion = judge.criterion.key;
  const lock = await readLock(project.directory);
  const earlier = await looksAt(store, lock, criterion);
  const ownDigest = digestOf(judge, rows, 'figures');
  const next = 1 + [...earlier.values()].filter((look) => look.isAttempt && look.digest !== ownDigest).length;

  // A person may have picked what a judge flagged, which would flatter it.
  const counted = independent(rows.filter(({ source }) => source !== 'picked'));
  const measured = countsOf(counted, quoted, await countHeldOutTies(store, judge.criterion));
  const { hash, servedAt } = judge.kind === 'configured' ? judge : {};
  const latest = lock.validations.findLast(
    (each) => hash !== undefined && isValidationOf(each, { criterion, hash, servedAt }),
  );
  const isRepeat = latest !== undefined && gistOf(latest) === gistOf({ ...measured, bar });
  const attempt = isRepeat ? (latest.attempt ?? 1) : next;
  const counts = { ...measured, ...(attempt > 1 && { attempt }) };
  const assessment = assessJudge(counts, bar);

  // Picked labels are among these, or one could try versions on them for nothing and vouch for them afterwards.
  const couldValidate =
    hash !== undefined && isAttempt(strictConfusion(figuresOf(independent(rows))), bar, attempt);
  const made = { criterion, by: store.user, at: now() };
  const looks = seen.map((saw) => ({
    ...made,
    saw,
    ...(saw === 'figures' && couldValidate && { isAttempt: true as const }),
    digest: digestOf(judge, rows, saw),
  }));
  const digests = new Set([...earlier.keys(), ...looks.map(({ digest }) => digest)]);
  const validations =
    hash === undefined || isRepeat
      ? []
      : [
          {
            ...made,
            ...counts,
            criterionHash: hash,
            ...(servedAt && { servedAt }),
            status: assessment.status,
            bar,
            looks: digests.size,
          },
        ];
  const unlocked = looks.filter(({ digest }) => !lock.looks.some((look) => look.digest === digest));

  await inTransaction(store, async (transaction) => {
    for (const look of looks) await saveLook(transaction, criterion, look);
    for (const { by, criterionHash, status, looks, heldOut } of validations) {
      const about = { criterion, criterionHash, status, bar, looks, ...heldOut };
      await appendAudit(transaction, [{ action: 'validation', by, about }]);
    }
    if (unlocked.length + validations.length > 0)
      await editLock({ project, store: transaction, keepsEdits }, { looks: unlocked, validations });
  });
  const picked = rows.filter(({ source }) => source === 'picked').length;
  return {
    ...assessment,
    explanation: explainAssessment(counts, bar),
    figures: figuresOf(counted),
    repeats: rows.length - picked - counted.length,
    picked,
    looks: digests.size,
  };
}

/** The two rates are tested apart, so a scenario can give one failure and one pass. A real item goes before a seeded one. */
function independent(rows: Graded[]): Graded[] {
  const realFirst = rows.toSorted((a, b) => Number(a.source === 'seeded') - Number(b.source === 'seeded'));
  return firstOfEach(realFirst, ({ item, outcome }) => `${outcome} ${item.scenario}`);
}

type Counts = Pick<Validation, 'heldOut' | 'seeded' | 'quoted' | 'tied'>;

function countsOf(counted: Graded[], quoted: Graded[], tied: number): Counts {
  const seeded = counted.filter(({ source }) => source === 'seeded');
  const lost = (wanted: Graded['outcome']) =>
    independent(quoted).filter(({ outcome }) => outcome === wanted).length;
  return {
    heldOut: strictConfusion(figuresOf(counted)),
    ...(seeded.length > 0 && { seeded: strictConfusion(figuresOf(seeded)) }),
    ...(quoted.length > 0 && { quoted: { fails: lost('fail'), passes: lost('pass') } }),
    ...(tied > 0 && { tied }),
  };
}

function gistOf({ heldOut, seeded, quoted, tied, bar }: Counts & { bar: number }): string {
  return canonicalJson({ heldOut, seeded, quoted, tied, bar });
}
