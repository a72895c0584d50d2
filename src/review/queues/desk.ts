import { NotFoundError, UsageError } from '../../core/errors.ts';
import type { CriterionKey, Label, Opinion, Queue } from '../../core/label.ts';
import { isTag } from '../../core/review-words.ts';
import { now } from '../../core/time.ts';
import { listOf } from '../../core/words.ts';
import { itemConversations } from '../../store/conversation-copies.ts';
import { readItems } from '../../store/items.ts';
import { addLabels, readItemLabels, readReveals, recordReveals } from '../../store/labels.ts';
import { forgetVisits, nextItems, readProgress, recordVisits } from '../../store/queue-work.ts';
import { findQueue, readTasks } from '../../store/queues.ts';
import { reviewerNamed } from '../../store/reviewers.ts';
import { inTransaction, type Store } from '../../store/store.ts';
import { type BlindItem, blindItem } from '../blind-item.ts';

/** One reviewer at work on one queue. */
export interface Desk {
  store: Store;
  queue: Queue;
  reviewer: string;
}

export type LabelAnswer = Pick<Label, 'criterion' | 'outcome' | 'critique'>;

/** An item as one reviewer left it. */
export interface ReviewedItem {
  item: BlindItem;
  /** Their own latest word on each criterion. */
  answers: (LabelAnswer & Pick<Label, 'stage'>)[];
  /** Only those that they have been shown. */
  opinions: (Opinion & { criterion: CriterionKey })[];
  /** The production conversation that it copies, once they have failed it. */
  conversation?: string;
}

/** The item on screen, and enough behind it that the page never waits for the next. */
const ITEMS_AHEAD = 3;

export async function openDesk(store: Store, names: { queue: string; reviewer: string }): Promise<Desk> {
  const queue = await findQueue(store, names.queue);
  return { store, queue, reviewer: await reviewerNamed(store, names.reviewer) };
}

const visitorAt = ({ queue, reviewer }: Desk) => ({ queue: queue.id, reviewer });

/** `onward` takes the same time in a queue of any size: it neither looks back, nor counts until nothing is left. */
export async function takeItems(desk: Desk, { onward = false } = {}) {
  const { queue, reviewer } = desk;
  const ids = await inTransaction(desk.store, async (store) => {
    const next = await nextItems(store, queue, reviewer, { most: ITEMS_AHEAD, onward });
    await recordVisits(store, visitorAt(desk), next, 'held');
    return next;
  });
  const items: BlindItem[] = [];
  for (const item of await readItems(desk.store, ids))
    items.push(blindItem(item, keysOf((await tasksOf(desk, item.id)).filter(isUnanswered))));
  if (onward && items.length > 0) return { items, progress: null };
  return { items, progress: await readProgress(desk.store, queue, reviewer) };
}

/** With `reveal`, the judge's verdicts come back, and from then on this reviewer's labels of the item are revisions. */
export function commitAnswers(
  outer: Desk,
  { item, answers, reveal }: { item: string; answers: LabelAnswer[]; reveal: boolean },
): Promise<ReviewedItem> {
  return inTransaction(outer.store, async (store) => {
    const desk = { ...outer, store };
    const { reviewer } = desk;
    const tasks = await tasksOf(desk, item);
    const at = now();
    const labels = answers.map((answer): Label => {
      const question = tasks.find(({ criterion }) => criterion === answer.criterion)?.question;
      if (question)
        return { ...answer, critique: answer.critique.trim(), item, question, reviewer, stage: 'blind', at };
      throw new UsageError(`This item is not labelled under "${answer.criterion}".`, {
        remedy: `Answer ${listOf(keysOf(tasks))}.`,
      });
    });
    const missing = keysOf(tasks.filter(isUnanswered)).filter((key) => !keysOf(answers).includes(key));
    if (missing.length > 0)
      throw new UsageError(`There is no answer for ${listOf(missing)}.`, {
        remedy: 'Answer each, or skip the item.',
      });

    await addLabels(store, labels);
    await forgetVisits(store, visitorAt(desk), item);
    // A critique under one criterion may speak of another, so none of them stays blind.
    if (reveal && tasks.some(({ verdict }) => verdict))
      await recordReveals(
        store,
        tasks.map(({ criterion }) => ({ item, criterion, reviewer })),
      );
    return reviewedItem(desk, item);
  });
}

export async function skipItem(desk: Desk, item: string): Promise<void> {
  await tasksOf(desk, item);
  await recordVisits(desk.store, visitorAt(desk), [item], 'skipped');
}

export function restoreSkipped(desk: Desk): Promise<void> {
  return forgetVisits(desk.store, visitorAt(desk));
}

/** Goes back to an item that was labelled or skipped. */
export async function reopenItem(desk: Desk, item: string): Promise<ReviewedItem> {
  await forgetVisits(desk.store, visitorAt(desk), item);
  return reviewedItem(desk, item);
}

async function reviewedItem(desk: Desk, id: string): Promise<ReviewedItem> {
  const tasks = (await tasksOf(desk, id)).filter((task) => task.answer || task.isUnanswered);
  const [item] = await readItems(desk.store, [id]);
  if (!item) throw noSuchItem(desk);
  const isFailed = tasks.some(({ criterion, answer }) => answer?.outcome === 'fail' && !isTag(criterion));
  return {
    item: blindItem(item, keysOf(tasks)),
    ...(isFailed && item.origin.kind === 'conversation' && { conversation: item.origin.conversation }),
    answers: tasks.flatMap(({ criterion, answer }) =>
      answer ? { criterion, outcome: answer.outcome, critique: answer.critique, stage: answer.stage } : [],
    ),
    opinions: tasks.some(isUnanswered)
      ? []
      : tasks.flatMap(({ criterion, verdict, isRevealed }) =>
          verdict && isRevealed ? { ...verdict, criterion } : [],
        ),
  };
}

const keysOf = (tasks: { criterion: CriterionKey }[]) => tasks.map(({ criterion }) => criterion);
const isUnanswered = (task: { isUnanswered: boolean }) => task.isUnanswered;

/** In the order of the queue's criteria. What is still to be answered follows the rule by which items are offered. */
async function tasksOf(desk: Desk, item: string) {
  const { store, queue, reviewer } = desk;
  const tasks = await readTasks(store, queue.id, [item]);
  if (tasks.length === 0) throw noSuchItem(desk);
  const labels = (await readItemLabels(store, [item])).filter((label) => label.reviewer === reviewer);
  const revealed = keysOf((await readReveals(store, [item])).filter((each) => each.reviewer === reviewer));
  const isProduction = revealed.length > 0 && (await itemConversations(store, [item])).length > 0;
  return queue.criteria.flatMap(({ key }) => {
    const task = tasks.find(({ criterion }) => criterion === key);
    if (!task) return [];
    const own = (stage: Label['stage']) =>
      labels.find(
        (label) => label.criterion === key && label.question === task.question && label.stage === stage,
      );
    const [answer, isRevealed] = [own('revised') ?? own('blind'), revealed.includes(key)];
    return { ...task, answer, isRevealed, isUnanswered: !answer && (!isRevealed || isProduction) };
  });
}

function noSuchItem({ queue }: Desk): NotFoundError {
  return new NotFoundError(`Queue "${queue.name}" does not hold that item.`, { remedy: 'Reload the page.' });
}
