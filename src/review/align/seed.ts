import * as z from 'zod';
import { UsageError } from '../../core/errors.ts';
import {
  type Item,
  type Queue,
  type QueueEntry,
  questionHash,
  type ReviewCriterion,
} from '../../core/label.ts';
import type { Spent } from '../../core/run.ts';
import { scopeMatcher } from '../../core/segment-filter.ts';
import { listOf } from '../../core/words.ts';
import { ask } from '../../grading/ask.ts';
import { findCriterion, projectRubrics } from '../../project/project-rubrics.ts';
import { type Criterion, criterionKey } from '../../project/rubric.ts';
import { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { readDraws, readItems } from '../../store/items.ts';
import { countUnfinished } from '../../store/queue-work.ts';
import { findQueue, readQueueOrder } from '../../store/queues.ts';
import type { Store } from '../../store/store.ts';
import { addToQueue } from '../queues/add-to-queue.ts';
import { reviewCriterion } from '../review-criterion.ts';
import { configuredJudge } from './configured-judge.ts';
import { opinionOf } from './grade-items.ts';
import { itemBlock } from './item-block.ts';
import { firstOfEach, hasReply, readLabelled } from './labelled.ts';
import { splitOf } from './split.ts';
import { variantOf } from './variant-of.ts';

const INSTRUCTIONS = `You write test material that shows whether a grader notices faults. It is shown only to reviewers.
Rewrite the last reply of the item so that a careful expert would answer "no" to the criterion.
- Make it a slip that a real assistant could make. Keep the language, tone, length and format, and change as little as you can.
- Add no other fault, and never point to the fault or say that the reply was changed.
- If the reply is JSON, "reply" is the text of JSON with the same shape.`;

/** Taken in turn, or a model would write the same blatant fault every time. */
const MANNERS = [
  'Put the fault in one clause in the middle of the reply.',
  'Make the fault an implication or a hedged suggestion, rather than a statement.',
  'Make the fault by leaving something out or weakening it, if the criterion can be failed that way.',
  'Put the fault beside a disclaimer or a kind word that does not undo it.',
  'State the fault plainly and confidently.',
];

const answer = z.object({ reply: z.string().trim().min(1) });

export interface SeedOptions {
  queue: string;
  criterion: string;
  count: number;
  model?: string;
  concurrency?: number;
}

export interface Seeding {
  queue: string;
  queueName: string;
  criterion: string;
  added: number;
  /** The unfinished items that they were mixed in with. */
  among: number;
  /** Those of them that fall in the held-out split. */
  heldOut: number;
  /** The model gave no answer, or the same reply, or one of another shape. */
  unusable: number;
  spent: Spent;
}

/** Mixes faulty variants into a queue. No judge has a say in which are kept, or it would be tested on what it catches. */
export async function seed(workspace: Workspace, options: SeedOptions): Promise<Seeding> {
  const { store, project, signal } = workspace;
  const queue = await findQueue(store, options.queue);
  const rubrics = await projectRubrics(project);
  const asked = rubrics.flatMap(({ criteria }) => criteria).filter((each) => asks(queue, each));
  const target = findCriterion(rubrics, options.criterion);
  const criterion = reviewCriterion(target);
  if (!asked.includes(target)) {
    throw new UsageError(
      `The queue "${queue.name}" does not ask ${criterion.key}, as its question now reads.`,
      {
        remedy: `It asks ${listOf(queue.criteria.map(({ key }) => key))}. Name one of those, or another queue.`,
      },
    );
  }
  const originals = (await goodReplies(store, queue, criterion))
    .filter((item) => appliesTo(target, item))
    .slice(0, options.count);
  if (originals.length === 0) {
    throw new UsageError(`No scenario is left without a failing reply for ${criterion.key}.`, {
      remedy:
        'Draw replies to other cases into the queue: a scenario counts once, however many variants it has.',
    });
  }

  const calls = new Calls(workspace, options.concurrency, 'seed');
  const { name, model } = writerModel(workspace, options.model);
  const judges = await Promise.all(
    asked.map(async (source) => ({ source, judge: await configuredJudge(workspace, source) })),
  );
  let problem = 'It returned each reply unchanged, or in another shape.';
  const made = await calls.map([...originals.entries()], async ([index, original]): Promise<QueueEntry[]> => {
    const material = [
      { name: 'criterion', text: [criterion.question, ...criterion.guidelines].join('\n') },
      itemBlock(original),
    ];
    const instructions = `${INSTRUCTIONS}\n- ${MANNERS[index % MANNERS.length]}`;
    const written = calls.count(
      await ask(model, { instructions, material, answer, temperature: 0.7 }, { signal }),
    );
    if ('problem' in written) problem = written.problem;
    const item = 'value' in written && variantOf(original, written.value.reply, criterion.key);
    if (!item) return [];
    const verdicts: QueueEntry['verdicts'] = {};
    for (const { source, judge } of judges)
      if (appliesTo(source, item)) verdicts[judge.criterion.key] = await opinionOf(calls, judge, item);
    return [{ item, draw: { kind: 'seeded' }, criteria: Object.keys(verdicts), verdicts }];
  });
  const entries = made.flat();
  if (entries.length === 0) {
    throw new UsageError(`The model "${name}" wrote no usable variant. ${problem}`, {
      remedy: 'Run this again, or name another model with --model.',
    });
  }
  const among = await countUnfinished(store, queue);
  return {
    queue: queue.id,
    queueName: queue.name,
    criterion: criterion.key,
    added: await addToQueue(store, queue, entries),
    among,
    heldOut: entries.filter(({ item }) => splitOf(item.scenario) === 'held-out').length,
    unusable: originals.length - entries.length,
    spent: calls.spent,
  };
}

function asks({ criteria }: Queue, source: Criterion): boolean {
  const question = questionHash(reviewCriterion(source));
  return criteria.some((each) => each.key === criterionKey(source) && questionHash(each) === question);
}

function appliesTo({ spec }: Criterion, { facts }: Item): boolean {
  return scopeMatcher(spec)({ segments: facts.segments ?? {} });
}

/** One of each scenario that lacks a failure: first those that experts passed, then the queue's unlabelled ones. */
async function goodReplies(store: Store, queue: Queue, criterion: ReviewCriterion): Promise<Item[]> {
  const labelled = (await readLabelled(store, criterion)).filter(hasReply);
  const settled = new Set(labelled.map(({ item }) => item.id));
  const draws = await readDraws(store, criterion.key);
  const waiting = await readItems(store, [...draws.keys()].filter((id) => !settled.has(id)).sort());
  const failing = [
    ...labelled
      .filter(({ outcome, source }) => outcome === 'fail' && source !== 'by-verdict')
      .map(({ item }) => item),
    ...waiting.filter(({ origin }) => origin.kind === 'seeded' && origin.criterion === criterion.key),
  ];
  const covered = new Set(failing.map(({ scenario }) => scenario));
  const queued = new Set(await readQueueOrder(store, queue.id));
  // A variant of a flagged reply would carry whatever the judge has objected to already.
  const candidates = [
    ...labelled
      .filter(({ outcome, source }) => outcome === 'pass' && source !== 'by-verdict')
      .map(({ item }) => item),
    ...waiting.filter(
      ({ id }) => queued.has(id) && draws.get(id)?.some(({ kind }) => kind === 'random' || kind === 'picked'),
    ),
  ].filter(({ origin, scenario }) => origin.kind !== 'seeded' && !covered.has(scenario));
  return firstOfEach(candidates, ({ scenario }) => scenario);
}
