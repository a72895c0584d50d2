// What triage reads of production, many conversations at a time.
import { sql } from 'kysely';
import type { CriterionKey, Opinion } from '../core/label.ts';
import type { Totals } from '../core/triage.ts';
import type { Finding } from './online-verdicts.ts';
import type { Store } from './store.ts';

export interface ConversationVerdict extends Opinion {
  conversation: string;
  criterion: CriterionKey;
  /** The last reply that failed. */
  lastTurn?: number;
}

/** By their end, so that a long thread counts for as long as it goes on. */
const verdictsSince = ({ db }: Store, from: string) =>
  db
    .selectFrom('online_verdicts')
    .innerJoin('conversations', 'conversations.id', 'online_verdicts.conversation')
    .where('ended_at', '>=', from);

export async function conversationsNotPassing(store: Store, from: string): Promise<string[]> {
  const rows = await verdictsSince(store, from)
    .select('conversation')
    .distinct()
    .where('outcome', '!=', 'pass')
    .orderBy('conversation')
    .execute();
  return rows.map(({ conversation }) => conversation);
}

export async function countGraded(
  store: Store,
  from: string,
  recentFrom: string,
): Promise<Record<CriterionKey, Totals>> {
  const rows = await verdictsSince(store, from)
    .select(({ fn }) => [
      'criterion' as const,
      fn.countAll().as('total'),
      sql`sum(case when ended_at >= ${recentFrom} then 1 else 0 end)`.as('recent'),
    ])
    .groupBy('criterion')
    .execute();
  return Object.fromEntries(
    rows.map(({ criterion, total, recent }) => [
      criterion,
      { recent: Number(recent), earlier: Number(total) - Number(recent) },
    ]),
  );
}

/** For one page of ids. A pass comes without its critique. */
export async function readVerdictsOf({ db }: Store, ids: string[]): Promise<ConversationVerdict[]> {
  const rows = await db
    .selectFrom('online_verdicts as verdicts')
    .leftJoin('online_critiques as critiques', (join) =>
      join
        .onRef('critiques.conversation', '=', 'verdicts.conversation')
        .onRef('critiques.criterion', '=', 'verdicts.criterion')
        .on('verdicts.outcome', '!=', 'pass'),
    )
    .select(['verdicts.conversation', 'verdicts.criterion', 'outcome', 'verdicts.turn', 'body'])
    .select('critiques.turn as part')
    .where('verdicts.conversation', 'in', ids)
    .orderBy('critiques.turn')
    .execute();
  const verdicts = new Map<string, ConversationVerdict>();
  for (const { conversation, criterion, outcome, turn, body, part } of rows) {
    const key = `${conversation} ${criterion}`;
    const verdict = verdicts.get(key) ?? {
      conversation,
      criterion,
      outcome,
      turn: turn ?? undefined,
      critique: '',
    };
    verdicts.set(key, verdict);
    const found: Finding['verdict'] | undefined = body ? JSON.parse(body).verdict : undefined;
    if (found?.outcome !== outcome) continue;
    verdict.critique ||= found.critique;
    verdict.lastTurn = part !== null && part >= 0 ? part : verdict.turn;
  }
  return [...verdicts.values()];
}

/** What the judges said of these review items when they were queued. For one page of ids. */
export async function readQueuedVerdicts(
  { db }: Store,
  items: string[],
): Promise<(Opinion & { item: string; criterion: CriterionKey })[]> {
  const rows = await db
    .selectFrom('queue_tasks')
    .innerJoin('queues', 'queues.id', 'queue_tasks.queue')
    .select(['item', 'criterion', 'verdict'])
    .where('item', 'in', items)
    .orderBy('queues.created_at')
    .execute();
  return rows.flatMap(({ verdict, ...task }) => (verdict ? { ...JSON.parse(verdict), ...task } : []));
}
