import * as z from 'zod';
import { LARGEST_PANEL, LARGEST_QUEUE, LONGEST_CRITIQUE } from '../../core/review-words.ts';
import { EDITORS, LABELLERS, READERS, ROLES } from '../../core/roles.ts';
import { overruling } from '../../core/schemas/transcript.ts';
import * as review from './review-schemas.ts';
import { type Route, run, text } from './route.ts';

const queue = text.describe('A queue’s id or name, or `latest`.');
const desk = { queue, reviewer: text };
const atItem = { ...desk, item: text };
const answer = { criterion: text, outcome: review.ruling, critique: z.string().max(LONGEST_CRITIQUE) };
const nothing = z.object({});

export const reviewRoutes = {
  queues: {
    method: 'get',
    path: '/api/queues',
    allow: ROLES,
    summary: 'Review queues, the newest first',
    input: z.strictObject({}),
    response: z.object({ items: z.array(review.queueSummary) }),
  },
  queueChoices: {
    method: 'get',
    path: '/api/runs/{run}/queue-choices',
    allow: READERS,
    summary: 'The judged criteria and the segments that a queue from this run can use',
    input: z.strictObject({ run }),
    response: z.object({
      cases: z.int(),
      criteria: z.array(review.reviewCriterion),
      segments: z.array(z.string()),
    }),
  },
  startQueue: {
    method: 'post',
    path: '/api/runs/{run}/queues',
    allow: EDITORS,
    summary: 'Draws a review queue from a run',
    input: z.strictObject({
      run,
      reviewer: text,
      name: text.optional(),
      size: z.int().min(1).max(LARGEST_QUEUE),
      criteria: z
        .array(text)
        .optional()
        .describe('By default every judged one. None for an open-ended pass.'),
      by: z.array(text).optional(),
      reviewersPerItem: z.int().min(1).max(LARGEST_PANEL).default(1),
    }),
    response: z.object({ queue: review.queue, items: z.int() }),
  },
  queue: {
    method: 'get',
    path: '/api/queues/{queue}',
    allow: ROLES,
    summary: 'A queue’s progress, and how well its reviewers agree',
    input: z.strictObject({ queue }),
    response: review.queueStatus,
  },
  takeItems: {
    method: 'post',
    path: '/api/queues/{queue}/next',
    allow: LABELLERS,
    summary: 'A reviewer’s next few items, without any verdict or label, kept from others for a while',
    input: z.strictObject({
      ...desk,
      onward: z
        .boolean()
        .optional()
        .describe('Goes on from the items that they hold, and gives no progress while any is left.'),
    }),
    response: z.object({
      queue: review.queue,
      items: z.array(review.blindItem),
      progress: z.object({ done: z.int(), left: z.int(), skipped: z.int() }).nullable(),
    }),
  },
  labelItem: {
    method: 'post',
    path: '/api/queues/{queue}/items/{item}/labels',
    allow: LABELLERS,
    summary: 'Commits a reviewer’s answers. After one with `reveal`, their later answers are revisions',
    input: z.strictObject({
      ...atItem,
      answers: z.array(z.strictObject(answer)).max(1000),
      reveal: z.boolean(),
    }),
    response: review.reviewedItem,
  },
  skipItem: {
    method: 'post',
    path: '/api/queues/{queue}/items/{item}/skip',
    allow: LABELLERS,
    summary: 'Puts an item aside for one reviewer',
    input: z.strictObject(atItem),
    response: nothing,
  },
  reopenItem: {
    method: 'post',
    path: '/api/queues/{queue}/items/{item}/reopen',
    allow: LABELLERS,
    summary: 'An item as a reviewer left it, no longer put aside',
    input: z.strictObject(atItem),
    response: review.reviewedItem,
  },
  restoreSkipped: {
    method: 'post',
    path: '/api/queues/{queue}/restore',
    allow: LABELLERS,
    summary: 'Brings back the items that a reviewer put aside',
    input: z.strictObject(desk),
    response: nothing,
  },
  openTie: {
    method: 'post',
    path: '/api/queues/{queue}/tie',
    allow: ['clinician'],
    summary: 'One tie with its panel’s labels, after which this reviewer cannot label that item blind',
    input: z.strictObject({ ...desk, offset: z.int().min(0).default(0) }),
    response: z.object({ total: z.int(), tie: review.tie.nullable() }),
  },
  settleTie: {
    method: 'post',
    path: '/api/queues/{queue}/items/{item}/adjudication',
    allow: ['clinician'],
    summary: 'Settles a tie',
    input: z.strictObject({ ...atItem, ...answer }),
    response: nothing,
  },
  draftCriteria: {
    method: 'post',
    path: '/api/queues/{queue}/draft',
    allow: EDITORS,
    summary: 'Has a model draft a rubric from a queue’s critiques',
    input: z.strictObject({ queue }),
    response: review.rubricDraft,
  },
  openFlag: {
    method: 'post',
    path: '/api/runs/{run}/flag',
    allow: ['clinician'],
    summary:
      'One of a run’s failed replies, critical ones first, which this reviewer then cannot label blind',
    input: z.strictObject({ run, reviewer: text, offset: z.int().min(0).default(0) }),
    response: z.object({ total: z.int(), flag: review.flag.nullable() }),
  },
  overrule: {
    method: 'post',
    path: '/api/runs/{run}/overrulings',
    allow: ['clinician'],
    summary: 'Records a ruling on one verdict in the lock',
    input: z.strictObject({
      run,
      reviewer: text,
      suite: text,
      case: text,
      sample: z.int().min(0),
      criterion: text,
      outcome: review.ruling,
      reason: text.max(LONGEST_CRITIQUE),
    }),
    response: z.object({ overrulings: z.array(overruling) }),
  },
  decideAgain: {
    method: 'post',
    path: '/api/runs/{run}/decisions',
    allow: EDITORS,
    summary: 'Decides a gate again under today’s rulings, and keeps the earlier report',
    input: z.strictObject({ run, reviewer: text }),
    response: z.object({ verdict: z.enum(['pass', 'block', 'inconclusive']) }),
  },
} as const satisfies Record<string, Route>;
