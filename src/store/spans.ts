import { type SqlBool, sql } from 'kysely';
import type { Span, TraceState } from '../core/span.ts';
import { now } from '../core/time.ts';
import { decodeSpans } from './encoded-spans.ts';
import { countTraces } from './ingestion-counts.ts';
import { putRows } from './put-rows.ts';
import { batches, encode, plainText, type Store } from './store.ts';

const OVERDUE_AT_ONCE = 200;

/** In these very words, or the partial index is not used. */
export const IS_UNASSEMBLED = sql<SqlBool>`traces.state <> 'assembled'`;

export interface StoredTrace {
  conversation: string;
  state: TraceState;
  spans: Span[];
}

export interface NewTrace {
  /** What assembly needs of it. It is stored whole. */
  digest: { trace: string; conversation: string; subject?: string; source: string; state: TraceState };
  /** How many spans it has, and their list from `encodeSpans`. */
  spans: number;
  body: string;
}

/** `known` has all of their ids that may be stored already. */
export async function saveTraces(store: Store, traces: NewTrace[], known: string[]): Promise<void> {
  for (const batch of batches(known)) {
    const replaced = store.db.selectFrom('traces').select(['source', 'state', 'spans', 'received_at']);
    await countTraces(store, await replaced.where('id', 'in', batch).execute(), -1);
  }
  const received_at = now();
  const rows = traces.map(({ digest, spans, body }) => ({
    id: digest.trace,
    conversation: digest.conversation,
    subject: digest.subject ?? null,
    source: plainText(digest.source),
    state: digest.state,
    spans,
    received_at,
    digest: encode(digest),
    body,
  }));
  await putRows(store, 'traces', 'id', rows);
  await countTraces(store, rows, 1);
}

export async function readTraces({ db }: Store, ids: string[]): Promise<Map<string, StoredTrace>> {
  const traces = new Map<string, StoredTrace>();
  for (const batch of batches(ids)) {
    const rows = await db
      .selectFrom('traces')
      .select(['id', 'conversation', 'state', 'body'])
      .where('id', 'in', batch)
      .execute();
    for (const { id, conversation, state, body } of rows)
      traces.set(id, { conversation, state, spans: decodeSpans(body) });
  }
  return traces;
}

export async function digestsOf<Digest>({ db }: Store, conversations: string[]): Promise<Digest[]> {
  const digests: Digest[] = [];
  for (const batch of batches(conversations)) {
    const rows = await db.selectFrom('traces').select('digest').where('conversation', 'in', batch).execute();
    for (const { digest } of rows) digests.push(JSON.parse(digest));
  }
  return digests;
}

/** Every span of a conversation's traces, in the order of their start. One that arrived whole has none. */
export async function readSpans({ db }: Store, conversation: string): Promise<Span[]> {
  const rows = await db
    .selectFrom('traces')
    .select('body')
    .where('conversation', '=', conversation)
    .orderBy('id')
    .execute();
  return rows.flatMap(({ body }) => decodeSpans(body)).sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
}

/** Some of the traces that still lack their root, and of which nothing has arrived since a time. */
export async function waitingTraces({ db }: Store, before: string): Promise<string[]> {
  const rows = await db
    .selectFrom('traces')
    .select('id')
    .where(IS_UNASSEMBLED)
    .where('state', '=', 'waiting')
    .where('received_at', '<', before)
    .limit(OVERDUE_AT_ONCE)
    .execute();
  return rows.map(({ id }) => id);
}
