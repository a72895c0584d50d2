import { batches, type Store } from './store.ts';

/** The conversations that these review items are copies of. */
export async function itemConversations({ db }: Store, items: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const batch of batches(items)) {
    const rows = await db.selectFrom('items').select('conversation').where('item', 'in', batch).execute();
    for (const { conversation } of rows) if (conversation) found.add(conversation);
  }
  return [...found].sort();
}

/** The conversations that hold an image, themselves or in a trace. */
export async function imageConversations({ db }: Store, hash: string): Promise<string[]> {
  const holders = db.selectFrom('production_media').select('holder').where('hash', '=', hash);
  const rows = await db
    .selectFrom('conversations')
    .select('id')
    .where('id', 'in', holders)
    .union(db.selectFrom('traces').select('conversation as id').where('id', 'in', holders))
    .execute();
  return rows.map(({ id }) => id).sort();
}

/** The queues that hold a copy of a conversation. */
export function queuesHolding({ db }: Store, conversation: string): Promise<{ id: string; name: string }[]> {
  const items = db.selectFrom('items').select('item').where('conversation', '=', conversation);
  return db
    .selectFrom('queues')
    .select(['id', 'name'])
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('queue_items')
          .select('item')
          .whereRef('queue', '=', 'queues.id')
          .where('item', 'in', items),
      ),
    )
    .orderBy('name')
    .execute();
}

export async function itemsOfConversation({ db }: Store, conversation: string): Promise<string[]> {
  const rows = await db.selectFrom('items').select('item').where('conversation', '=', conversation).execute();
  return rows.map(({ item }) => item);
}
