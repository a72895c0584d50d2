import { addRows } from './put-rows.ts';
import type { Store } from './store.ts';
import type { Tables } from './tables.ts';

type Name = Tables['store_facts']['name'];

export async function readFact({ db }: Store, name: Name): Promise<string | undefined> {
  const row = await db.selectFrom('store_facts').select('value').where('name', '=', name).executeTakeFirst();
  return row?.value;
}

/** Resolves with the value that stands: `value` only if no process gave one before. */
export async function settleFact(store: Store, name: Name, value: string): Promise<string> {
  const known = await readFact(store, name);
  if (known !== undefined) return known;
  await addRows(store, 'store_facts', [{ name, value }]);
  return settleFact(store, name, value);
}

export async function replaceFact({ db }: Store, name: Name, value: string): Promise<void> {
  await db.updateTable('store_facts').set({ value }).where('name', '=', name).execute();
}
