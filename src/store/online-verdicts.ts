import { canonicalJson } from '../core/json.ts';
import type { CriterionKey } from '../core/label.ts';
import type { Outcome, Verdict } from '../core/result.ts';
import { addToDay } from './online-counts.ts';
import { addToSegments, labelsOf } from './online-segments.ts';
import { putRows } from './put-rows.ts';
import { batches, encode, type Store } from './store.ts';

/** The `turn` of a finding on the whole conversation. */
export const WHOLE = -1;

/** One grading of one reply, or of a whole conversation. */
export interface Finding {
  turn: number;
  digest: string;
  verdict: Pick<Verdict, 'outcome' | 'critique' | 'value' | 'turn'>;
  /** For an error: the tries that have had an answer which was no verdict. */
  tries?: number;
}

export interface OnlineVerdict extends Pick<Verdict, 'outcome' | 'value' | 'turn'> {
  criterion: CriterionKey;
  /** The grading hash. */
  judge: string;
  sampled: boolean;
  chance: number;
}

export async function readFindings(
  { db }: Store,
  conversation: string,
  criterion: string,
): Promise<Finding[]> {
  const rows = await db
    .selectFrom('online_critiques')
    .select(['turn', 'digest', 'body'])
    .where(({ and }) => and({ conversation, criterion }))
    .execute();
  return rows.map(({ turn, digest, body }) => ({ turn, digest, ...JSON.parse(body) }));
}

/** Also drops the findings on `stale` turns, which the conversation no longer has. */
export async function saveFindings(
  store: Store,
  key: { conversation: string; criterion: CriterionKey },
  findings: Finding[],
  stale: number[],
): Promise<void> {
  for (const batch of batches(stale)) {
    await store.db
      .deleteFrom('online_critiques')
      .where(({ and }) => and(key))
      .where('turn', 'in', batch)
      .execute();
  }
  const rows = findings.map(({ turn, digest, ...body }) => ({ ...key, turn, digest, body: encode(body) }));
  await putRows(store, 'online_critiques', ['conversation', 'criterion', 'turn'], rows);
}

/** Within a transaction. Resolves with the outcome that it replaces. */
export async function saveOnlineVerdict(
  store: Store,
  conversation: string,
  { criterion, judge, outcome, turn, value, sampled, chance }: OnlineVerdict,
): Promise<Outcome | undefined> {
  const { db } = store;
  const { segments, ...head } = await db
    .selectFrom('conversations')
    .select(['started_at', 'source', 'version', 'segments'])
    .where('id', '=', conversation)
    .executeTakeFirstOrThrow();

  const replaced = await db
    .selectFrom('online_verdicts')
    .selectAll()
    .where(({ and }) => and({ conversation, criterion }))
    .executeTakeFirst();
  const row = {
    conversation,
    criterion,
    ...head,
    labels: encode(labelsOf(JSON.parse(segments))),
    judge,
    outcome,
    turn: turn ?? null,
    value: value ?? null,
    sampled: sampled ? 1 : 0,
    chance,
  };
  if (canonicalJson(row) === canonicalJson(replaced)) return outcome;

  await putRows(store, 'online_verdicts', ['conversation', 'criterion'], [row]);
  if (replaced) await addToDay(store, replaced, -1);
  await addToDay(store, row, 1);
  if (replaced) await addToSegments(store, [replaced], -1);
  await addToSegments(store, [row], 1);
  return replaced?.outcome;
}

/** A conversation's verdicts, each with the critique of the reply that decided it. */
export async function readOnlineVerdicts(
  store: Store,
  conversation: string,
): Promise<(OnlineVerdict & { critique: string })[]> {
  const rows = await store.db
    .selectFrom('online_verdicts')
    .select(['criterion', 'judge', 'outcome', 'turn', 'value', 'sampled', 'chance'])
    .where('conversation', '=', conversation)
    .orderBy('criterion')
    .execute();
  const verdicts = [];
  for (const { turn, value, sampled, ...row } of rows) {
    const findings = (await readFindings(store, conversation, row.criterion)).sort((a, b) => a.turn - b.turn);
    const deciding = findings.find((finding) => finding.turn === turn) ?? findings.at(-1);
    verdicts.push({
      ...row,
      turn: turn ?? undefined,
      value: value ?? undefined,
      sampled: sampled === 1,
      critique: deciding?.verdict.critique ?? '',
    });
  }
  return verdicts;
}

/** The criteria that these conversations failed. For one page of ids. */
export function readFailed(
  { db }: Store,
  ids: string[],
): Promise<{ conversation: string; criterion: string }[]> {
  return db
    .selectFrom('online_verdicts')
    .select(['conversation', 'criterion'])
    .where('conversation', 'in', ['', ...ids])
    .where('outcome', '=', 'fail')
    .orderBy('criterion')
    .execute();
}
