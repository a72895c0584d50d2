import type { Conversation } from '../../core/conversation.ts';
import { contentHash } from '../../core/hash.ts';
import type { Draw, Item, Queue, QueueEntry } from '../../core/label.ts';
import { tagCriterion, tagKey, urgentTags } from '../../core/taxonomy.ts';
import { now } from '../../core/time.ts';
import { itemOf } from '../../review/item-of.ts';
import { addToQueue } from '../../review/queues/add-to-queue.ts';
import { reviewCriterion } from '../../review/review-criterion.ts';
import type { Job } from '../../store/backlog.ts';
import { readOnlineVerdicts } from '../../store/online-verdicts.ts';
import { listQueues, saveQueue } from '../../store/queues.ts';
import { inTransaction, type Store } from '../../store/store.ts';
import { holdStored } from '../../store/while-stored.ts';
import { tagVerdicts } from '../tags/tag-verdicts.ts';
import { assign } from './assign.ts';
import { conversationsOf, type Perform, type Watch } from './watch.ts';

type Reviewing = Pick<Watch, 'store' | 'monitors' | 'tagger'>;

const PRIORITY = { critical: 2, flagged: 1, random: 0 };

/** Resumed conversations share a scenario, so that they never stand on both sides of a split. */
export function conversationItem({ id, subject, transcript, context, segments }: Conversation): Item {
  return itemOf({
    scenario: id,
    subject,
    origin: { kind: 'conversation', conversation: id },
    transcript,
    facts: { context, segments },
  });
}

/** Schedule this when a job has flagged its conversation. */
export function reviewJob({ conversation, historic }: Job): Job {
  return { kind: 'review-flags', about: '', conversation, historic, dueAt: now() };
}

export const reviewFlags: Perform = async (watch, jobs) => {
  await queueForReview(watch, await conversationsOf(watch, jobs), { kind: 'flagged' });
  return undefined;
};

/** Flags are asked only what they were flagged for, and lead the queue. Any other draw is asked every criterion. */
export function queueForReview(watch: Reviewing, conversations: Conversation[], draw: Draw): Promise<void> {
  return inTransaction(watch.store, async (store) => {
    const entries: QueueEntry[] = [];
    const stored = await holdStored(
      store,
      conversations.map(({ id }) => id),
    );
    for (const conversation of conversations.filter(({ id }) => stored.has(id)))
      entries.push(await entryOf({ ...watch, store }, conversation, draw));
    if (entries.length > 0) await addToQueue(store, await standingQueue(store, watch), entries);
  });
}

async function entryOf(
  { store, monitors, tagger }: Reviewing,
  conversation: Conversation,
  draw: Draw,
): Promise<QueueEntry> {
  const stored = await readOnlineVerdicts(store, conversation.id);
  const tags = tagger?.applies(conversation) ? urgentTags(tagger) : [];
  const verdicts: QueueEntry['verdicts'] = {
    ...Object.fromEntries(stored.map((verdict) => [verdict.criterion, verdict])),
    ...(await tagVerdicts(store, conversation.id, tags)),
  };
  const applicable = [
    ...assign(monitors, conversation).map(({ criterion }) => criterion),
    ...tags.map(({ name }) => ({ key: tagKey(name), critical: true })),
  ];
  const flagged = applicable.filter(({ key, critical }) => {
    const outcome = verdicts[key]?.outcome;
    return outcome === 'fail' || (critical && outcome === 'error');
  });
  const isFlag = draw.kind === 'flagged';
  return {
    item: conversationItem(conversation),
    draw,
    criteria: (isFlag ? flagged : applicable).map(({ key }) => key),
    verdicts,
    priority:
      PRIORITY[isFlag ? (flagged.some(({ critical }) => critical) ? 'critical' : 'flagged') : 'random'],
  };
}

/** A queue's questions never change, so new questions start a new one. */
async function standingQueue(store: Store, { monitors, tagger }: Reviewing): Promise<Queue> {
  const sources = new Set(monitors.flatMap(({ criteria }) => criteria.map(({ source }) => source)));
  const criteria = [
    ...[...sources].map(reviewCriterion),
    ...(tagger ? urgentTags(tagger) : []).map(tagCriterion),
  ];
  const id = `q${contentHash('production-queue/1', criteria).slice(0, 10)}`;
  const queue = { id, criteria, reviewersPerItem: 1, createdAt: now(), createdBy: store.user };
  for (let number = 1; ; number++) {
    const found = (await listQueues(store)).find((each) => each.id === id);
    if (found) return found;
    await saveQueue(store, { ...queue, name: number === 1 ? 'Production' : `Production ${number}` });
  }
}
