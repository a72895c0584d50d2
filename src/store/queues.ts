import { sql } from 'kysely';
import { NotFoundError } from '../core/errors.ts';
import {
  type CriterionKey,
  type Opinion,
  type Queue,
  questionHash,
  type ReviewCriterion,
} from '../core/label.ts';
import { didYouMean } from '../core/words.ts';
import { batches, encode, type Store } from './store.ts';
import type { Tables } from './tables.ts';

export interface QueueTask {
  item: string;
  criterion: CriterionKey;
  /** From `questionHash`. */
  question: string;
  verdict: Opinion | undefined;
}

/** False if the name is taken. */
export async function saveQueue({ db }: Store, queue: Queue): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('queues')
    .values({
      id: queue.id,
      name: queue.name,
      criteria: encode(queue.criteria),
      reviewers_per_item: queue.reviewersPerItem,
      created_at: queue.createdAt,
      created_by: queue.createdBy,
    })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** The newest first. */
export async function listQueues({ db }: Store): Promise<Queue[]> {
  return (await db.selectFrom('queues').selectAll().orderBy('created_at', 'desc').execute()).map(queueOf);
}

/** By id, by name, or `latest`, which is the first. */
export function queueAmong(queues: Queue[], reference: string): Queue | undefined {
  const named = queues.find(({ id, name }) => id === reference || name === reference);
  return named ?? (reference === 'latest' ? queues[0] : undefined);
}

export async function findQueue(store: Store, reference: string): Promise<Queue> {
  const queues = await listQueues(store);
  const queue = queueAmong(queues, reference);
  if (queue) return queue;
  const names = queues.map(({ name }) => name);
  throw new NotFoundError(`There is no queue "${reference}".`, {
    remedy: names.length > 0 ? didYouMean(reference, names) : 'Start one with `countersign review create`.',
  });
}

function queueOf(row: Tables['queues']): Queue {
  return {
    id: row.id,
    name: row.name,
    criteria: JSON.parse(row.criteria),
    reviewersPerItem: row.reviewers_per_item,
    createdAt: row.created_at,
    createdBy: row.created_by,
  };
}

/** Returns how many are new. One that is there already can only move forward. */
export async function saveQueueItems(
  store: Store,
  queue: string,
  priorities: Map<string, number>,
): Promise<number> {
  const { db, user } = store;
  let added = 0;
  const shared = { queue, place: 0, created_at: new Date().toISOString(), created_by: user };
  for (const batch of batches([...priorities])) {
    const items = batch.map(([item]) => item);
    const known = await db
      .selectFrom('queue_items')
      .select('item')
      .where('queue', '=', queue)
      .where('item', 'in', items)
      .execute();
    added += batch.length - known.length;
    await db
      .insertInto('queue_items')
      .values(batch.map(([item, priority]) => ({ ...shared, item, priority })))
      .onConflict((conflict) =>
        conflict
          .columns(['queue', 'item'])
          .doUpdateSet(({ ref }) => ({ priority: ref('excluded.priority') }))
          .whereRef('excluded.priority', '>', 'queue_items.priority'),
      )
      .execute();
  }
  return added;
}

/**
 * Shuffles new items in with all that nobody has begun, or they would come up together in a half-done queue. Flags,
 * which have a priority, hide among nothing and come one by one, so there only the new ones are placed.
 */
export async function shuffleWaiting({ db }: Store, queue: string, priority: number): Promise<void> {
  await db
    .updateTable('queue_items')
    .set({ place: sql<number>`random()` })
    .where(({ and }) => and({ queue, priority }))
    .where(({ or, eb, not, exists, selectFrom }) => {
      const isNew = eb('place', '=', 0);
      const labels = selectFrom('labels').select('item').whereRef('labels.item', '=', 'queue_items.item');
      return priority > 0 ? isNew : or([isNew, not(exists(labels))]);
    })
    .execute();
}

export async function countQueueItems({ db }: Store, queue: string): Promise<number> {
  const { items } = await db
    .selectFrom('queue_items')
    .select(({ fn }) => fn.countAll().as('items'))
    .where('queue', '=', queue)
    .executeTakeFirstOrThrow();
  return Number(items);
}

/** The ids, in the order in which reviewers meet them. */
export async function readQueueOrder({ db }: Store, queue: string): Promise<string[]> {
  const rows = await db
    .selectFrom('queue_items')
    .select('item')
    .where('queue', '=', queue)
    .orderBy('priority', 'desc')
    .orderBy('place')
    .execute();
  return rows.map(({ item }) => item);
}

export async function saveTasks({ db }: Store, queue: string, tasks: readonly QueueTask[]): Promise<void> {
  for (const batch of batches(tasks)) {
    await db
      .insertInto('queue_tasks')
      .values(
        batch.map(({ verdict, ...task }) => ({ ...task, queue, verdict: verdict ? encode(verdict) : null })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** The criteria that apply to each of these items. Their verdicts are not for a reviewer who has yet to commit. */
export async function readTasks(
  { db }: Store,
  queue: string,
  items: readonly string[],
): Promise<QueueTask[]> {
  const tasks: QueueTask[] = [];
  for (const batch of batches(items)) {
    const rows = await db
      .selectFrom('queue_tasks')
      .select(['item', 'criterion', 'question', 'verdict'])
      .where('queue', '=', queue)
      .where('item', 'in', batch)
      .execute();
    for (const { verdict, ...task } of rows)
      tasks.push({ ...task, verdict: verdict ? JSON.parse(verdict) : undefined });
  }
  return tasks;
}

/** By item, the largest panel that any queue asks this question of. */
export async function readPanelSizes(
  { db }: Store,
  criterion: Pick<ReviewCriterion, 'key' | 'question'>,
  only?: string,
): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('queue_tasks')
    .innerJoin('queues', 'queues.id', 'queue_tasks.queue')
    .select(({ fn }) => ['item', fn.max('reviewers_per_item').as('size')])
    .where(({ and }) => and({ criterion: criterion.key, question: questionHash(criterion), item: only }))
    .groupBy('item')
    .execute();
  return new Map(rows.map(({ item, size }) => [item, size]));
}
