import type { Conversation } from '../../core/conversation.ts';
import type { Outcome } from '../../core/result.ts';
import { now } from '../../core/time.ts';
import { exchangeAt, guardFaultIn } from '../../core/transcript.ts';
import { combineVerdicts } from '../../grading/combine-verdicts.ts';
import { type HeldJob, scheduleJobs } from '../../store/backlog.ts';
import { addToTally } from '../../store/monitor-days.ts';
import {
  type Finding,
  readFindings,
  saveFindings,
  saveOnlineVerdict,
  WHOLE,
} from '../../store/online-verdicts.ts';
import type { Store } from '../../store/store.ts';
import { patternJobs } from '../alerts/check-patterns.ts';
import { raiseAlert } from '../alerts/raise-alert.ts';
import { type Assignment, quietAt } from './assign.ts';
import { type Graded, gradePart } from './grade-part.ts';
import { partsOf } from './parts-of.ts';
import { reviewJob } from './production-queue.ts';
import { isStuck, MOST_ATTEMPTS, MOST_TRIES } from './retry.ts';
import type { Watch } from './watch.ts';
import { whileHeld } from './while-held.ts';

export interface Grading extends Assignment {
  conversation: Conversation;
  job: HeldJob;
  /** Its probability of being graded. */
  chance: number;
}

export interface Progress {
  /** Undefined while there is nothing to record. */
  outcome?: Outcome;
  /** What the job has yet to wait for. */
  waits?: 'retry' | 'quiet';
  /** The calls of this try. */
  calls: Graded[];
}

/** Grades what a conversation has gained or changed since the last time, and records the verdict on all of it. */
export async function gradeCriterion(watch: Watch, grading: Grading): Promise<Progress> {
  const { criterion, conversation, job } = grading;
  const stored = await readFindings(watch.store, conversation.id, criterion.key);
  const earlier = new Map(stored.map((finding) => [finding.turn, finding]));
  const parts = partsOf(criterion, conversation);
  const turns = new Set(parts.map(({ turn }) => turn));
  const stale = [...earlier.keys()].filter((turn) => !turns.has(turn));
  const findings: Noted[] = [];
  const calls: Graded[] = [];
  let unsaved: Fresh[] = [];

  const save = (isLast: boolean) =>
    whileHeld(watch, job, conversation.id, async (store) => {
      const key = { conversation: conversation.id, criterion: criterion.key };
      await saveFindings(
        store,
        key,
        unsaved.map(({ finding }) => finding),
        isLast ? stale : [],
      );
      await charge(store, grading, unsaved);
      if (!isPremature(watch, grading, findings))
        await publish({ ...watch, store }, grading, findings, isLast);
      return true;
    }).finally(() => {
      unsaved = [];
    });

  for (const part of parts) {
    const found = earlier.get(part.turn);
    const known = found?.digest === part.digest ? found : undefined;
    if (known && isSettled(known)) {
      findings.push(known);
      continue;
    }
    const graded = await gradePart(watch, criterion, conversation, part.turn);
    const finding = { ...part, ...findingOf(graded, part.turn, known, grading) };
    findings.push({ ...finding, isStuck: graded.call === 'unreached' && isStuck(job, graded.isDown) });
    calls.push(graded);
    unsaved.push({ ...graded, finding });
    // People hear of a failure before the next reply is graded, and nothing more is sent of an erased patient.
    if (criterion.model === undefined || part === parts.at(-1)) continue;
    if (!(await save(false))) return { calls };
    watch.wake();
  }
  if (findings.length === 0 || !(await save(true))) return { calls };
  watch.wake();

  if (isPremature(watch, grading, findings)) return { calls, waits: 'quiet' };
  return {
    calls,
    outcome: combined(findings).outcome,
    waits: findings.every(isSettled) ? undefined : 'retry',
  };
}

type Noted = Finding & { isStuck?: boolean };
type Fresh = Graded & { finding: Finding };

const isSettled = ({ verdict, tries = 0 }: Finding) => verdict.outcome !== 'error' || tries >= MOST_TRIES;

/** Such a reply was the guard's own fixed text, and grading it again would change nothing. */
function isFallback({ transcript: { turns } }: Conversation, turn: number): boolean {
  return guardFaultIn(turn === WHOLE ? turns : turns.slice(turn, turn + 1)) !== undefined;
}

function findingOf(
  { verdict: { outcome, critique, value, turn: atFault }, call }: Graded,
  turn: number,
  known: Finding | undefined,
  { conversation, job }: Grading,
): Pick<Finding, 'verdict' | 'tries'> {
  const verdict = { outcome, critique, value, turn: turn === WHOLE ? atFault : undefined };
  if (outcome !== 'error') return { verdict };
  if (isFallback(conversation, turn) || (call === 'unreached' && job.attempts >= MOST_ATTEMPTS))
    return { verdict, tries: MOST_TRIES };
  return { verdict, tries: (known?.tries ?? 0) + (call === 'answered' ? 1 : 0) };
}

function combined(findings: Finding[]): Finding['verdict'] {
  const [first] = findings;
  return first?.turn === WHOLE ? first.verdict : combineVerdicts(findings.map(({ verdict }) => verdict));
}

/** In a conversation that goes on, a fault of no one reply may only be that the rest is missing. */
function isPremature(watch: Watch, { monitor, conversation }: Grading, [first]: Finding[]): boolean {
  const isOfNoReply =
    first?.turn === WHOLE && first.verdict.outcome === 'fail' && first.verdict.turn === undefined;
  return isOfNoReply && quietAt(watch, monitor, conversation) > now();
}

async function charge(store: Store, { monitor, criterion }: Grading, fresh: Fresh[]): Promise<void> {
  const paid = fresh.filter(({ call, verdict }) => call === 'answered' && verdict.judge);
  const costs = paid.map(({ verdict }) => verdict.usage?.cost ?? null);
  const cost = costs.reduce<number>((sum, each) => sum + (each ?? 0), 0);
  const errors = fresh.filter(({ verdict }) => verdict.outcome === 'error').length;
  const spent = criterion.critical
    ? { critical_calls: paid.length, critical_cost: cost }
    : { calls: paid.length, cost, unpriced: costs.filter((each) => each === null).length };
  await addToTally(store, monitor.name, { ...spent, errors });
}

/** Before the last reply is graded, only a failure is known for sure. */
async function publish(watch: Watch, grading: Grading, findings: Noted[], isLast: boolean): Promise<void> {
  const { criterion, conversation, chance, job } = grading;
  if (!isLast && findings.at(-1)?.verdict.outcome !== 'fail') return;
  const verdict = combined(findings);
  const how = {
    criterion: criterion.key,
    judge: criterion.grader.hash,
    sampled: !criterion.critical,
    chance,
  };
  const replaced = await saveOnlineVerdict(watch.store, conversation.id, { ...verdict, ...how });

  // A flagged conversation that merely goes on is not put to reviewers again.
  let isNews = verdict.outcome === 'fail' && replaced !== 'fail';
  const alarming = criterion.critical ? findings.filter((finding) => isAlarming(conversation, finding)) : [];
  for (const { turn, verdict } of isLast ? alarming : alarming.slice(-1)) {
    const kind = verdict.outcome === 'fail' ? 'critical' : 'unchecked';
    // By its words, not its position, which a late span can change.
    const atFault = turn === WHOLE ? verdict.turn : turn;
    const reply =
      atFault === undefined || kind === 'unchecked' ? '' : exchangeAt(conversation.transcript, atFault).reply;
    const cause = { kind, criterion: criterion.key } as const;
    if (await raiseAlert(watch, { cause, key: [criterion.key, reply], conversation })) isNews = true;
  }
  if (!isNews) return;

  await scheduleJobs(watch.store, [reviewJob(job), ...patternJobs(watch, conversation)]);
}

function isAlarming(conversation: Conversation, finding: Noted): boolean {
  const { turn, verdict } = finding;
  if (finding.isStuck) return true;
  if (verdict.outcome !== 'error') return verdict.outcome === 'fail';
  return isSettled(finding) && (turn === WHOLE || !isFallback(conversation, turn));
}
