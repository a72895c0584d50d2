import { sql } from 'kysely';
import type { ErasureCounts } from '../../core/erasure.ts';
import { countTraces } from '../ingestion-counts.ts';
import { looseRunsUnder } from '../loose-runs.ts';
import { subtractSegments } from '../online-segments.ts';
import { batches, type Store } from '../store.ts';
import { deleteTopicTitles } from '../topics.ts';
import { deleteModeNames } from '../triage-members.ts';
import { deleteUnusedMedia } from '../unused-media.ts';
import { type Link, type Links, TABLE_FATES } from './table-fates.ts';

export interface Deleted {
  counts: ErasureCounts;
  /** Every id that it followed, but for the records. */
  ids: string[];
}

/**
 * Within `inIngestion` or `apartFromIngestion`: deletes these conversations and loose runs, and all that was made from
 * them or names these subjects.
 */
export async function deleteLinked(
  store: Store,
  { conversation: named = [], span: anchors = [], subject = [], record = [] }: Links,
  { isExpiry = false } = {},
): Promise<Deleted> {
  // First, since it waits for whoever is writing about them and stops anyone from starting.
  const conversations = await deleteWhere(store, 'conversations', 'id', named);
  const { traces, spans } = await takeTraces(store, named);
  const loose = await looseRunsUnder(store, anchors);
  const span = [...spans, ...anchors, ...loose];
  const conversation = [...new Set([...named, ...traces])];
  const item = [
    ...new Set([
      ...(await valuesWhere(store, 'items', 'item', 'conversation', conversation)),
      ...(await valuesWhere(store, 'items', 'item', 'subject', subject)),
    ]),
  ];
  const labels = await deleteWhere(store, 'labels', 'item', item);
  const hashes = [
    ...(await valuesWhere(store, 'production_media', 'hash', 'holder', [...conversation, ...span])),
    ...(await valuesWhere(store, 'item_media', 'hash', 'item', item)),
    ...(await valuesWhere(store, 'case_media', 'hash', 'record', record)),
  ];
  await subtractSegments(store, conversation);
  await deleteTopicTitles(store, conversation);
  await deleteModeNames(store, { conversation, item, record });
  await applyFates(store, { conversation, span, subject, item, record }, isExpiry);
  const images = await deleteUnusedMedia(store.db, [...new Set(hashes)]);
  return {
    counts: {
      conversations,
      spans: spans.length + loose.length,
      items: item.length,
      labels,
      cases: record.length,
      images,
    },
    ids: [...conversation, ...span, ...item],
  };
}

async function applyFates(store: Store, links: Record<Link, string[]>, isExpiry: boolean): Promise<void> {
  const columnsOf = (columns: Record<string, Link | Link[]>) =>
    Object.entries(columns).map(
      ([column, kinds]) => [column, [kinds].flat().flatMap((kind) => links[kind])] as const,
    );
  for (const [table, fate] of Object.entries(TABLE_FATES)) {
    if ('deleted' in fate && !(isExpiry && fate.outlivesRetention))
      for (const [column, ids] of columnsOf(fate.deleted)) await deleteWhere(store, table, column, ids);
    if ('unlinked' in fate) {
      const emptied = sql.join(Object.keys(fate.unlinked).map((column) => sql`${sql.ref(column)} = null`));
      for (const [column, ids] of columnsOf(fate.unlinked))
        for (const batch of batches(ids))
          await sql`update ${sql.table(table)} set ${emptied} where ${among(column, batch)}`.execute(
            store.db,
          );
    }
  }
}

/** Their ids and those of their spans. They leave the counts here, and the table with the rest. */
async function takeTraces(store: Store, conversations: string[]) {
  const found = { traces: [] as string[], spans: [] as string[] };
  for (const batch of batches([...new Set(conversations)], 20)) {
    const rows = await store.db
      .selectFrom('traces')
      .select(['id', 'source', 'state', 'spans', 'received_at', 'body'])
      .where('conversation', 'in', batch)
      .execute();
    await countTraces(store, rows, -1);
    for (const { id, body } of rows) {
      found.traces.push(id);
      for (const span of JSON.parse(body)) found.spans.push(span.id);
    }
  }
  return found;
}

const among = (column: string, ids: string[]) => sql`${sql.ref(column)} in (${sql.join(ids)})`;

async function deleteWhere({ db }: Store, table: string, column: string, ids: string[]): Promise<number> {
  let deleted = 0;
  for (const batch of batches(ids)) {
    const { numAffectedRows } =
      await sql`delete from ${sql.table(table)} where ${among(column, batch)}`.execute(db);
    deleted += Number(numAffectedRows);
  }
  return deleted;
}

async function valuesWhere({ db }: Store, table: string, wanted: string, column: string, ids: string[]) {
  const values: string[] = [];
  for (const batch of batches(ids)) {
    const { rows } = await sql<{ value: string }>`select ${sql.ref(wanted)} as value from ${sql.table(table)}
      where ${among(column, batch)}`.execute(db);
    for (const { value } of rows) values.push(value);
  }
  return values;
}
