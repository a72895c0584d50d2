import { canonicalJson } from '../core/json.ts';
import type { CriterionKey, Draw, Item } from '../core/label.ts';
import { batches, type Database, encode, inTransaction, type Store } from './store.ts';

/** Their images must be in the store already. An item that is there keeps its first origin and scenario. */
export function saveItems(store: Store, items: readonly Item[]): Promise<void> {
  return inTransaction(store, async ({ db, user }) => {
    const now = new Date().toISOString();
    for (const batch of batches(items)) {
      const rows = batch.map(({ id, scenario, subject, origin, transcript, facts }) => ({
        item: id,
        scenario,
        subject: subject ?? null,
        conversation: ('conversation' in origin && origin.conversation) || null,
        origin: encode(origin),
        body: encode({ transcript, facts }),
        created_at: now,
        created_by: user,
      }));
      await db
        .insertInto('items')
        .values(rows)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      const copies = rows.flatMap(({ item, conversation }) => (conversation ? item : []));
      if (copies.length > 0) await inheritReveals(db, copies);
    }
    const media = items.flatMap(({ id, transcript }) =>
      transcript.messages.flatMap(({ images = [] }) => images.map(({ hash }) => ({ item: id, hash }))),
    );
    for (const batch of batches(media))
      await db
        .insertInto('item_media')
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
  });
}

async function inheritReveals(db: Database, items: string[]): Promise<void> {
  const inherited = db
    .selectFrom('items')
    .innerJoin('reveals', 'reveals.item', 'items.conversation')
    .select(['items.item', 'criterion', 'reviewer', 'reveals.created_at'])
    .where('items.item', 'in', items);
  await db
    .insertInto('reveals')
    .columns(['item', 'criterion', 'reviewer', 'created_at'])
    .expression(inherited)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** In the order of `ids`, without those that the store does not hold. */
export async function readItems({ db }: Store, ids: readonly string[]): Promise<Item[]> {
  const found = new Map<string, Item>();
  for (const batch of batches(ids)) {
    const rows = await db.selectFrom('items').selectAll().where('item', 'in', batch).execute();
    for (const { item: id, scenario, subject, origin, body } of rows) {
      found.set(id, {
        id,
        scenario,
        ...(subject !== null && { subject }),
        origin: JSON.parse(origin),
        ...JSON.parse(body),
      });
    }
  }
  return ids.flatMap((id) => found.get(id) ?? []);
}

/** By item. */
export async function readScenarios({ db }: Store, ids: readonly string[]): Promise<Map<string, string>> {
  const scenarios = new Map<string, string>();
  for (const batch of batches(ids)) {
    const rows = await db
      .selectFrom('items')
      .select(['item', 'scenario'])
      .where('item', 'in', batch)
      .execute();
    for (const { item, scenario } of rows) scenarios.set(item, scenario);
  }
  return scenarios;
}

export async function saveDraws(
  { db }: Store,
  draws: readonly { item: string; criterion: CriterionKey; draw: Draw }[],
): Promise<void> {
  for (const batch of batches(draws)) {
    await db
      .insertInto('item_draws')
      .values(batch.map(({ item, criterion, draw }) => ({ item, criterion, draw: canonicalJson(draw) })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** By item, every way in which it was drawn for this criterion, whether or not it has been labelled. */
export async function readDraws({ db }: Store, criterion: CriterionKey): Promise<Map<string, Draw[]>> {
  const rows = await db
    .selectFrom('item_draws')
    .select(['item', 'draw'])
    .where('criterion', '=', criterion)
    .execute();
  const draws = new Map<string, Draw[]>();
  for (const { item, draw } of rows) draws.set(item, [...(draws.get(item) ?? []), JSON.parse(draw)]);
  return draws;
}
