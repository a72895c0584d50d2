import { UsageError } from '../../core/errors.ts';
import type { Queue } from '../../core/label.ts';
import { findTag, tagCriterion, tagKey, withOther } from '../../core/taxonomy.ts';
import { now } from '../../core/time.ts';
import { judgeStanding, type StandingStatus } from '../../core/validation.ts';
import { count } from '../../core/words.ts';
import { readLock } from '../../project/lock.ts';
import { tagJudge } from '../../review/align/tag-judge.ts';
import { addToQueue } from '../../review/queues/add-to-queue.ts';
import { createQueue } from '../../review/queues/create-queue.ts';
import { openTagger } from '../../runs/open-tagger.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { type Interval, wilson } from '../../stats/intervals.ts';
import { countBacklog, scheduleJobs } from '../../store/backlog.ts';
import { headsBetween } from '../../store/conversation-heads.ts';
import { readConversations } from '../../store/conversations.ts';
import { countTags } from '../../store/production-activity.ts';
import { inTransaction } from '../../store/store.ts';
import { countUnanswered } from '../../store/tags.ts';
import { holdStored } from '../../store/while-stored.ts';
import { drawConversations, lastDays } from '../draw-conversations.ts';
import { workOff } from '../online/keep-watch.ts';
import { openWatch } from '../online/open-watch.ts';
import { conversationItem } from '../online/production-queue.ts';
import { tagJobs } from './tag-jobs.ts';
import { tagVerdicts } from './tag-verdicts.ts';

export interface TagStatus {
  days: number;
  conversations: number;
  /** Those that the tagger has read whole. */
  tagged: number;
  /** Those on which its last try failed. */
  errors: number;
  /** Jobs that wait for quiet, for another try or for tomorrow's calls. */
  waiting: number;
  tags: {
    name: string;
    urgent: boolean;
    conversations: number;
    /** Further conversations with it, which have yet to be read whole. */
    uncounted: number;
    /** Of `tagged`, by the tagger's word alone. */
    share: (Interval & { rate: number }) | null;
    standing: StandingStatus;
  }[];
}

export async function tagStatus(workspace: Workspace, { days }: { days: number }): Promise<TagStatus> {
  const { store, project } = workspace;
  const tagger = await openTagger(workspace);
  const { validations } = await readLock(project.directory);
  const period = lastDays(days);
  const { counts, uncounted } = await countTags(store, period);
  const tagged = counts.reduce((sum, { conversations }) => sum + conversations, 0);
  const backlog = (await countBacklog(store)).filter(({ kind }) => ['tags', 'urgent-tags'].includes(kind));
  return {
    days,
    ...(await countUnanswered(store, period.from)),
    tagged,
    waiting: backlog.reduce((sum, { jobs }) => sum + jobs, 0),
    tags: withOther(tagger).map((tag) => {
      const { name, urgent } = tag;
      const { hash, servedAt, bar } = tagJudge(workspace, tagger, tag);
      const conversations = counts.reduce((sum, { byTag }) => sum + (byTag.get(name) ?? 0), 0);
      return {
        name,
        urgent,
        conversations,
        uncounted: uncounted.get(name) ?? 0,
        share: tagged > 0 ? { rate: conversations / tagged, ...wilson(conversations, tagged) } : null,
        standing: judgeStanding(validations, { criterion: tagKey(name), hash, servedAt, bar }).status,
      };
    }),
  };
}

/** Tags stored conversations as the taxonomy now stands. What has been read under it costs no call. */
export async function applyTags(workspace: Workspace, { days }: { days: number }): Promise<TagStatus> {
  const { store, signal } = workspace;
  await openTagger(workspace);
  const watch = await openWatch(workspace);
  watch.waitsForQuiet = false;
  const { from, to } = lastDays(days);
  for await (const page of headsBetween(store, from, to)) {
    // As if each had just arrived, so that only those of the last day can send an alert.
    const jobs = page.flatMap((head) => tagJobs(watch, { ...head, changedAt: now() }));
    await scheduleJobs(store, jobs);
  }
  await workOff(watch);
  signal.throwIfAborted();
  return tagStatus(workspace, { days });
}

export interface TagQueueOptions {
  days: number;
  size: number;
  /** By default, every tag. */
  tag?: string[];
  name?: string;
  panel: number;
}

/** A queue of conversations drawn at random, whose labels can validate the tagger. */
export async function queueTags(
  workspace: Workspace,
  { days, size, tag: names, name, panel }: TagQueueOptions,
): Promise<{ queue: Queue; items: number; population: number }> {
  const tagger = await openTagger(workspace);
  const tags = names ? [...new Set(names)].map((each) => findTag(tagger, each)) : withOther(tagger);
  const { ids, population } = await drawConversations(workspace.store, {
    ...lastDays(days),
    most: size,
    eligible: (page) => page.filter((head) => head.turns > 0 && tagger.applies(head)),
  });
  if (population === 0) {
    throw new UsageError(`No conversation with a reply started in the last ${count(days, 'day')}.`, {
      remedy: 'Give more --days, or run `countersign import FILE` first.',
    });
  }
  const criteria = tags.map(tagCriterion);
  const draw = { kind: 'random', population: `tags:${now()}`, chance: ids.length / population } as const;
  return inTransaction(workspace.store, async (store) => {
    const called = name ?? `Tags ${now().slice(0, 16).replace('T', ' ')}`;
    const queue = await createQueue({ store }, { name: called, criteria, reviewersPerItem: panel });
    const entries = [];
    for (const conversation of await readConversations(store, [...(await holdStored(store, ids))])) {
      const verdicts = await tagVerdicts(store, conversation.id, tags);
      entries.push({
        item: conversationItem(conversation),
        draw,
        criteria: criteria.map(({ key }) => key),
        verdicts,
      });
    }
    return { queue, items: await addToQueue(store, queue, entries), population };
  });
}
