import { type SqlBool, sql } from 'kysely';
import type { Queue } from '../core/label.ts';
import type { Store } from './store.ts';
import type { Tables } from './tables.ts';

/** How long an item that someone has open is kept from others, who would spend their time on it for nothing. */
const HOLD_MS = 15 * 60_000;

const labels = sql`from labels l where l.item = t.item and l.criterion = t.criterion and l.question = t.question`;
const seatsTaken = sql`(select count(*) ${labels} and l.stage = 'blind' and l.revision = 1)`;
const hasTask = (condition: unknown) =>
  sql<SqlBool>`exists (select 1 from queue_tasks t
    where t.queue = queue_items.queue and t.item = queue_items.item and ${condition})`;
const visits = sql`from queue_visits v where v.queue = queue_items.queue and v.item = queue_items.item`;

const labelledBy = (reviewer: string) =>
  sql`exists (select 1 ${labels} and l.stage <> 'adjudicated' and l.reviewer = ${reviewer})`;
const visitedBy = (reviewer: string, state: Tables['queue_visits']['state']) =>
  sql<SqlBool>`exists (select 1 ${visits} and v.reviewer = ${reviewer} and v.state = ${state})`;

/**
 * It has a free seat that this reviewer can still fill blind. A production conversation is offered after its verdict
 * was read too, since triage needs a label however it came about. `held` counts further seats as taken.
 */
function waitsFor({ reviewersPerItem }: Queue, reviewer: string, held = sql`0`) {
  return hasTask(sql`not ${labelledBy(reviewer)} and ${seatsTaken} + ${held} < ${reviewersPerItem}
    and not exists (select 1 from reveals r join items i on i.item = r.item
      where r.item = t.item and r.criterion = t.criterion and r.reviewer = ${reviewer} and i.conversation is null)`);
}

const itemsOf = ({ db }: Store, { id }: Queue) => db.selectFrom('queue_items').where('queue', '=', id);

async function countOf(query: ReturnType<typeof itemsOf>): Promise<number> {
  const { items } = await query.select(({ fn }) => fn.countAll().as('items')).executeTakeFirstOrThrow();
  return Number(items);
}

/** Items that still lack a label of some panel member. */
export function countUnfinished(store: Store, queue: Queue): Promise<number> {
  return countOf(itemsOf(store, queue).where(hasTask(sql`${seatsTaken} < ${queue.reviewersPerItem}`)));
}

export async function readProgress(store: Store, queue: Queue, reviewer: string) {
  const waiting = itemsOf(store, queue).where(waitsFor(queue, reviewer));
  const skipped = await countOf(waiting.where('item', 'in', visited(store, queue, reviewer, 'skipped')));
  return {
    done: await countOf(itemsOf(store, queue).where(hasTask(labelledBy(reviewer)))),
    left: (await countOf(waiting)) - skipped,
    skipped,
  };
}

/** In the queue's order. Without a reviewer, those that lack anyone's label. */
export async function waitingItems(
  store: Store,
  queue: Queue,
  most: number,
  reviewer = '',
): Promise<string[]> {
  const rows = await itemsOf(store, queue)
    .select('item')
    .where(waitsFor(queue, reviewer))
    .orderBy('priority', 'desc')
    .orderBy('place')
    .limit(most)
    .execute();
  return rows.map(({ item }) => item);
}

function visited({ db }: Store, { id }: Queue, reviewer: string, state: Tables['queue_visits']['state']) {
  return db
    .selectFrom('queue_visits')
    .select('item')
    .where(({ and }) => and({ queue: id, reviewer, state }));
}

/**
 * Those that this reviewer has open come first, so that a reload changes nothing. With `onward` the rest are sought
 * from there on, which spares a walk past all that is done.
 */
export async function nextItems(
  store: Store,
  queue: Queue,
  reviewer: string,
  { most, onward }: { most: number; onward: boolean },
): Promise<string[]> {
  const since = new Date(Date.now() - HOLD_MS).toISOString();
  const heldByOthers = sql`(select count(*) ${visits}
    and v.state = 'held' and v.reviewer <> ${reviewer} and v.created_at > ${since})`;
  const places = itemsOf(store, queue).select(['item', 'priority', 'place']);
  // Sorted here, since SQLite would walk the whole queue for the sake of its order.
  const own = (
    await places
      .where('item', 'in', visited(store, queue, reviewer, 'held'))
      .where(waitsFor(queue, reviewer))
      .execute()
  ).sort((a, b) => b.priority - a.priority || a.place - b.place);
  const unskipped = places
    .where(sql<SqlBool>`not ${visitedBy(reviewer, 'skipped')}`)
    .orderBy('priority', 'desc')
    .orderBy('place')
    .limit(most);
  const free = unskipped.where(waitsFor(queue, reviewer, heldByOthers));
  const last = onward ? own.at(-1) : undefined;
  const ahead = last ? free.where('priority', '=', last.priority).where('place', '>', last.place) : free;
  const found = [...own, ...(await ahead.execute())];
  const rows = found.length > 0 ? found : await unskipped.where(waitsFor(queue, reviewer)).execute();
  return [...new Set(rows.map(({ item }) => item))].slice(0, most);
}

type Visitor = { queue: string; reviewer: string };

/** A skip is never replaced by a hold: the two may arrive in either order. */
export async function recordVisits(
  { db }: Store,
  visitor: Visitor,
  items: string[],
  state: Tables['queue_visits']['state'],
): Promise<void> {
  if (items.length === 0) return;
  const now = { state, created_at: new Date().toISOString() };
  await db
    .insertInto('queue_visits')
    .values(items.map((item) => ({ ...visitor, ...now, item })))
    .onConflict((conflict) =>
      conflict
        .columns(['queue', 'item', 'reviewer'])
        .doUpdateSet(now)
        .where('queue_visits.state', '=', 'held'),
    )
    .execute();
}

/** Of one item, or of all. */
export async function forgetVisits({ db }: Store, visitor: Visitor, item?: string): Promise<void> {
  await db
    .deleteFrom('queue_visits')
    .where(({ and }) => and({ ...visitor, ...(item && { item }) }))
    .execute();
}
