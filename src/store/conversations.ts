import type { Conversation, NewConversation } from '../core/conversation.ts';
import { bytesHash } from '../core/hash.ts';
import { asText } from '../core/json.ts';
import { now } from '../core/time.ts';
import { guardStepsOf, latencyOf, usageOf } from '../core/transcript.ts';
import { putRows } from './put-rows.ts';
import { batches, encode, inTransaction, plainText, type Store } from './store.ts';
import type { Tables } from './tables.ts';

type Row = Tables['conversations'];

/** Adds or replaces conversations. Resolves with the ids of those that are new, or changed in what is graded. */
export function saveConversations(store: Store, conversations: NewConversation[]): Promise<string[]> {
  const latest = [...new Map(conversations.map((item) => [item.id, item])).values()];
  return inTransaction(store, async (transaction) => {
    const before = await versionsOf(transaction, latest);
    const time = now();
    const saved = latest.map((conversation) => {
      const { id, feedback, startedAt, endedAt, source, subject, segments, context, transcript } =
        conversation;
      const graded = encode({ source, subject, segments, context, transcript });
      const digest = bytesHash(graded);
      const old = before.get(id);
      const isChanged = old?.digest !== digest;
      const changedAt = isChanged ? time : old.changed_at;
      // Joined as text, so that the transcript is encoded once.
      const body = `${encode({ id, feedback, startedAt, endedAt, changedAt }).slice(0, -1)},${graded.slice(1)}`;
      return { conversation, changedAt, body, digest, isChanged };
    });
    const changed = saved.filter(({ isChanged }) => isChanged);

    const rows = saved.map(({ conversation, changedAt, digest }) => rowOf(conversation, changedAt, digest));
    const bodies = saved.map(({ conversation, body }) => ({ conversation: conversation.id, body }));
    const texts = changed.map(({ conversation }) => ({
      conversation: conversation.id,
      body: textOf(conversation),
    }));
    const changes = changed.map(({ conversation, digest }) => ({ conversation: conversation.id, digest }));
    await putRows(transaction, 'conversations', 'id', rows);
    await putRows(transaction, 'conversation_bodies', 'conversation', bodies);
    await putRows(transaction, 'conversation_texts', 'conversation', texts);
    await putRows(transaction, 'conversation_changes', 'conversation', changes);
    return changes.map(({ conversation }) => conversation);
  });
}

/** In the order of `ids`, less those that are not in the store. */
export async function readConversations({ db }: Store, ids: string[]): Promise<Conversation[]> {
  const bodies = new Map<string, string>();
  for (const batch of batches(ids)) {
    const rows = await db
      .selectFrom('conversation_bodies')
      .selectAll()
      .where('conversation', 'in', batch)
      .execute();
    for (const { conversation, body } of rows) bodies.set(conversation, body);
  }
  return ids.flatMap((id) => bodies.get(id) ?? []).map((body) => JSON.parse(body));
}

/** For conversations whose traces have all moved to another. */
export async function deleteConversations({ db }: Store, ids: string[]): Promise<void> {
  for (const batch of batches(ids)) {
    await db.deleteFrom('conversations').where('id', 'in', batch).execute();
    for (const table of ['conversation_bodies', 'conversation_texts', 'conversation_changes'] as const)
      await db.deleteFrom(table).where('conversation', 'in', batch).execute();
  }
}

async function versionsOf({ db }: Store, conversations: NewConversation[]) {
  const versions = new Map<string, Pick<Row, 'digest' | 'changed_at'>>();
  for (const batch of batches(conversations.map(({ id }) => id))) {
    const rows = await db
      .selectFrom('conversations')
      .select(['id', 'digest', 'changed_at'])
      .where('id', 'in', batch)
      .execute();
    for (const row of rows) versions.set(row.id, row);
  }
  return versions;
}

function rowOf(conversation: NewConversation, changedAt: string, digest: string): Row {
  const { id, source, subject, segments, transcript, feedback } = conversation;
  const usage = usageOf(transcript.turns);
  const guards = guardStepsOf(transcript.turns);
  const scores = feedback.flatMap(({ score }) => score ?? []);
  return {
    id,
    source: plainText(source),
    subject: subject ?? null,
    version: segments.version === undefined ? null : plainText(asText(segments.version)),
    started_at: conversation.startedAt,
    ended_at: conversation.endedAt,
    changed_at: changedAt,
    turns: transcript.turns.length,
    digest,
    segments: encode(segments),
    latency_ms: summable(latencyOf(transcript.turns)),
    input_tokens: summable(usage?.inputTokens),
    output_tokens: summable(usage?.outputTokens),
    cost: summable(usage?.cost),
    guarded: guards.length,
    fallbacks: guards.filter(({ fallback }) => fallback).length,
    feedback: feedback.length,
    feedback_score: summable(scores.reduce((sum, score) => sum + score, 0) / scores.length),
  };
}

/** One absurd figure from a sender would overflow the totals of every period that holds it. */
function summable(figure: number | null | undefined): number | null {
  return typeof figure === 'number' && Math.abs(figure) <= Number.MAX_SAFE_INTEGER ? figure : null;
}

function textOf({ transcript }: NewConversation): string {
  const said = transcript.messages.filter(({ role }) => role !== 'system');
  return plainText(said.map(({ content }) => content).join('\n')).toLowerCase();
}
