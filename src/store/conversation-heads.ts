import type { Conversation } from '../core/conversation.ts';
import { countOf, inTransaction, type Store } from './store.ts';

/** What is known of a conversation without reading its text. */
export type ConversationHead = Pick<
  Conversation,
  'id' | 'source' | 'subject' | 'segments' | 'startedAt' | 'endedAt' | 'changedAt'
> & { turns: number };

const HEAD = [
  'id',
  'source',
  'subject',
  'segments',
  'started_at',
  'ended_at',
  'changed_at',
  'turns',
] as const;

const heads = ({ db }: Store) => db.selectFrom('conversations').select(HEAD);

function headOf(row: Awaited<ReturnType<ReturnType<typeof heads>['execute']>>[number]): ConversationHead {
  return {
    id: row.id,
    source: row.source,
    subject: row.subject ?? undefined,
    segments: JSON.parse(row.segments),
    startedAt: row.started_at,
    endedAt: row.ended_at,
    changedAt: row.changed_at,
    turns: row.turns,
  };
}

/** Hands up to `most` changed conversations to `plan`, and clears them in the same transaction. */
export async function takeChanges(
  store: Store,
  most: number,
  plan: (store: Store, changed: ConversationHead[]) => Promise<void>,
): Promise<number> {
  // Looking first spares an idle server the write lock.
  if (!(await store.db.selectFrom('conversation_changes').select('digest').limit(1).executeTakeFirst()))
    return 0;
  return inTransaction(store, async (inside) => {
    const locks = inside.dialect === 'postgres';
    const waiting = inside.db.selectFrom('conversation_changes').select('conversation').limit(most);
    const taken = await (locks ? waiting.forUpdate().skipLocked() : waiting).execute();
    const ids = taken.map(({ conversation }) => conversation);
    if (ids.length === 0) return 0;
    const changed = heads(inside).where('id', 'in', ids);
    await plan(inside, (await (locks ? changed.forKeyShare() : changed).execute()).map(headOf));
    await inside.db.deleteFrom('conversation_changes').where('conversation', 'in', ids).execute();
    return ids.length;
  });
}

export const countChanges = ({ db }: Store) => countOf(db.selectFrom('conversation_changes'));

/** The conversations that started from `from` until before `to`, a page at a time. */
export async function* headsBetween(
  store: Store,
  from: string,
  to: string,
): AsyncGenerator<ConversationHead[]> {
  for (let last = { started_at: from, id: '' }; ; ) {
    const { started_at, id } = last;
    const rows = await heads(store)
      .where('started_at', '>=', started_at)
      .where('started_at', '<', to)
      .where(({ or, eb }) => or([eb('started_at', '>', started_at), eb('id', '>', id)]))
      .orderBy('started_at')
      .orderBy('id')
      .limit(2000)
      .execute();
    const end = rows.at(-1);
    if (!end) return;
    yield rows.map(headOf);
    last = end;
  }
}

export async function latestHeadOf(store: Store, subject: string): Promise<ConversationHead | undefined> {
  const query = heads(store).where('subject', '=', subject).orderBy('started_at', 'desc');
  const row = await query.limit(1).executeTakeFirst();
  return row && headOf(row);
}
