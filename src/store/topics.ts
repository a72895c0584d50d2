import type { TopicPoint, TopicSearch } from '../core/topic.ts';
import { putRows } from './put-rows.ts';
import { batches, encode, inTransaction, type Store } from './store.ts';
import { holdStored, whileStored } from './while-stored.ts';

export interface Summary {
  /** Covers all that the text rests on. */
  digest: string;
  text: string;
}

export interface Embedding {
  embedder: string;
  vector: number[];
}

export async function readSummary(
  { db }: Store,
  conversation: string,
): Promise<(Summary & { embedding?: Embedding }) | undefined> {
  const row = await db
    .selectFrom('topic_summaries')
    .selectAll()
    .where('conversation', '=', conversation)
    .executeTakeFirst();
  if (!row) return undefined;
  const { digest, summary, embedder, vector } = row;
  const embedding = embedder && vector ? { embedder, vector: unpack(vector) } : undefined;
  return { digest, text: JSON.parse(summary), embedding };
}

/** It takes the place of any earlier summary and its embedding. Resolves with nothing for an erased conversation. */
export function saveSummary(outer: Store, conversation: string, { digest, text }: Summary) {
  return whileStored(outer, conversation, async (store) => {
    const row = { conversation, digest, summary: encode(text), embedder: null, vector: null };
    await putRows(store, 'topic_summaries', 'conversation', [row]);
    return true;
  });
}

export async function saveEmbedding(
  { db }: Store,
  { conversation, digest }: { conversation: string; digest: string },
  { embedder, vector }: Embedding,
): Promise<void> {
  await db
    .updateTable('topic_summaries')
    .set({ embedder, vector: Buffer.from(Float32Array.from(vector).buffer).toString('base64') })
    .where('conversation', '=', conversation)
    .where('digest', '=', digest)
    .execute();
}

function unpack(packed: string): number[] {
  return [...new Float32Array(new Uint8Array(Buffer.from(packed, 'base64')).buffer)];
}

export interface Member {
  conversation: string;
  topic: { number: number; cases: number | null };
  /** Its topic's. There is none if the model failed to write it, or one of its sources was erased. */
  title?: { name: string; description: string };
  /** The model read its summary to write the title. */
  isTitleSource: boolean;
  /** 0 is the most typical of its topic. */
  rank: number;
  summary: string;
  point?: Omit<TopicPoint, 'conversation'>;
}

/** In place of the last search under the same tag. Members that have been erased meanwhile are left out. */
export function saveTopics(outer: Store, search: TopicSearch, members: Member[]): Promise<void> {
  const { tag = '' } = search;
  return inTransaction(outer, async (store) => {
    // First, so that two searches that end together take turns.
    await putRows(store, 'topic_maps', 'tag', [{ tag, body: encode(search) }]);
    await store.db.deleteFrom('topic_members').where('tag', '=', tag).execute();
    const stored = await holdStored(
      store,
      members.map(({ conversation }) => conversation),
    );
    const kept = new Set(members.filter(({ conversation }) => stored.has(conversation)));
    const untitled = new Set(
      members.flatMap((member) => (member.isTitleSource && !kept.has(member) ? member.topic.number : [])),
    );
    const rows = [...kept].map(({ conversation, title, isTitleSource, ...member }) => ({
      tag,
      conversation,
      topic: member.topic.number,
      title: title && !untitled.has(member.topic.number) ? encode(title) : null,
      is_title_source: Number(isTitleSource),
      body: encode(member),
    }));
    for (const batch of batches(rows)) await store.db.insertInto('topic_members').values(batch).execute();
  });
}

/** A title may repeat a detail from any summary that it was written from. */
export async function deleteTopicTitles({ db }: Store, conversations: string[]): Promise<void> {
  for (const batch of batches(conversations)) {
    const topics = await db
      .selectFrom('topic_members')
      .select(['tag', 'topic'])
      .distinct()
      .where('conversation', 'in', batch)
      .where('is_title_source', '=', 1)
      .execute();
    for (const topic of topics)
      await db
        .updateTable('topic_members')
        .set({ title: null })
        .where(({ and }) => and(topic))
        .execute();
  }
}

export async function readSearches({ db }: Store): Promise<TopicSearch[]> {
  const rows = await db.selectFrom('topic_maps').select('body').orderBy('tag').execute();
  return rows.map(({ body }) => JSON.parse(body));
}

/** Those that are still stored, each with its patient as now known. */
export async function readMembers({ db }: Store, tag = ''): Promise<(Member & { subject?: string })[]> {
  const rows = await db
    .selectFrom('topic_members')
    .innerJoin('conversations', 'id', 'conversation')
    .select(['conversation', 'subject', 'title', 'is_title_source', 'body'])
    .where('tag', '=', tag)
    .execute();
  return rows.map(({ conversation, subject, title, is_title_source, body }) => ({
    ...JSON.parse(body),
    conversation,
    title: title === null ? undefined : JSON.parse(title),
    isTitleSource: is_title_source === 1,
    subject: subject ?? undefined,
  }));
}
