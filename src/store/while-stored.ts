import { batches, inTransaction, type Store } from './store.ts';

/**
 * Runs `write` in a transaction during which the conversation cannot be erased, or not at all if it has been.
 * Whatever is derived from a conversation is written through this.
 */
export function whileStored<Value>(
  store: Store,
  conversation: string,
  write: (store: Store) => Promise<Value>,
): Promise<Value | undefined> {
  return inTransaction(store, async (inside) =>
    (await holdStored(inside, [conversation])).size > 0 ? write(inside) : undefined,
  );
}

/** Within a transaction: those of the conversations that are stored. They stay until the transaction ends. */
export async function holdStored({ db, dialect }: Store, conversations: string[]): Promise<Set<string>> {
  const stored = new Set<string>();
  for (const batch of batches(conversations)) {
    const query = db.selectFrom('conversations').select('id').where('id', 'in', batch);
    for (const { id } of await (dialect === 'postgres' ? query.forKeyShare() : query).execute())
      stored.add(id);
  }
  return stored;
}
