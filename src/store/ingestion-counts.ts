import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { groupBy } from '../core/collections.ts';
import type { Rejection } from '../core/span.ts';
import { now } from '../core/time.ts';
import type { Store } from './store.ts';
import type { Tables } from './tables.ts';

const WRITER = randomUUID();

/** Whoever writes or deletes rows of `traces` says so here, in the same transaction. */
export async function countTraces(
  { db }: Store,
  traces: Pick<Tables['traces'], 'source' | 'state' | 'spans' | 'received_at'>[],
  sign: 1 | -1,
): Promise<void> {
  for (const group of groupBy(traces, ({ source, state }) => `${state} ${source}`).values()) {
    const [{ source, state, received_at: last_at }] = group as [(typeof group)[number]];
    const spans = group.reduce((sum, trace) => sum + trace.spans, 0);
    await db
      .insertInto('trace_counts')
      .values({ writer: WRITER, source, state, traces: sign * group.length, spans: sign * spans, last_at })
      .onConflict((conflict) =>
        conflict.columns(['writer', 'source', 'state']).doUpdateSet({
          traces: sql`trace_counts.traces + excluded.traces`,
          spans: sql`trace_counts.spans + excluded.spans`,
          last_at: sign > 0 ? last_at : undefined,
        }),
      )
      .execute();
  }
}

export async function countRejections({ db }: Store, reasons: Rejection[]): Promise<void> {
  for (const reason of [...new Set(reasons)].sort()) {
    const row = { reason, spans: reasons.filter((other) => other === reason).length, last_at: now() };
    await db
      .insertInto('rejected_spans')
      .values(row)
      .onConflict((conflict) =>
        conflict
          .column('reason')
          .doUpdateSet({ spans: sql`rejected_spans.spans + excluded.spans`, last_at: row.last_at }),
      )
      .execute();
  }
}

/** Stored traces by source and state, and rejected spans by reason. */
export async function ingestionCounts({ db }: Store) {
  const traces = await db
    .selectFrom('trace_counts')
    .select(({ fn }) => [
      'state',
      'source',
      fn.sum<number>('traces').as('traces'),
      fn.sum<number>('spans').as('spans'),
      fn.max('last_at').as('lastAt'),
    ])
    .groupBy(['state', 'source'])
    .having(({ fn }) => fn.sum('traces'), '>', 0)
    .orderBy('state')
    .orderBy('source')
    .execute();
  const rejected = await db
    .selectFrom('rejected_spans')
    .select(['reason', 'spans', 'last_at as lastAt'])
    .orderBy('reason')
    .execute();
  return { traces, rejected };
}
