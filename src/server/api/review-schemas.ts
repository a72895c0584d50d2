import * as z from 'zod';
import type { Queue, ReviewCriterion } from '../../core/label.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { plannedCriterion } from '../../core/schemas/run.ts';
import { json, message, outcome, overruling, turn } from '../../core/schemas/transcript.ts';
import type { BlindItem } from '../../review/blind-item.ts';
import type { DraftedCriterion, RubricDraft } from '../../review/draft-criteria.ts';
import type { Flag } from '../../review/flags.ts';
import type { Tie } from '../../review/queues/adjudication.ts';
import type { ReviewedItem } from '../../review/queues/desk.ts';
import type { CriterionStatus, QueueStatus, QueueSummary } from '../../review/queues/queue-status.ts';

const texts = z.array(z.string());
export const ruling = z.enum(['pass', 'fail']);

export const reviewCriterion = objectOf<ReviewCriterion>(
  { key: z.string(), question: z.string(), guidelines: texts, isCheck: z.boolean().optional() },
  'ReviewCriterion',
);

const queueShape = {
  id: z.string(),
  name: z.string(),
  criteria: z.array(reviewCriterion),
  reviewersPerItem: z.int(),
  createdAt: z.string(),
  createdBy: z.string(),
};
export const queue = objectOf<Queue>(queueShape, 'Queue');
export const queueSummary = objectOf<QueueSummary>(
  { ...queueShape, items: z.int(), finished: z.int() },
  'QueueSummary',
);

export const queueStatus = objectOf<QueueStatus>({
  queue: queueSummary,
  reviewers: z.array(z.object({ name: z.string(), items: z.int() })),
  criteria: z.array(
    objectOf<CriterionStatus>({
      key: z.string(),
      question: z.string(),
      settled: z.int(),
      tied: z.int(),
      compared: z.int(),
      unanimous: z
        .object({ items: z.int(), rate: z.number(), lower: z.number(), upper: z.number() })
        .nullable(),
      alpha: z.number().nullable(),
      isUnclear: z.boolean(),
      isReworded: z.boolean(),
    }),
  ),
});

export const blindItem = objectOf<BlindItem>(
  {
    id: z.string(),
    messages: z.array(message),
    turns: z.array(turn),
    context: json.optional(),
    expected: json.optional(),
    notes: z.string().optional(),
    criteria: texts,
  },
  'BlindItem',
);

export const reviewedItem = objectOf<ReviewedItem>(
  {
    item: blindItem,
    conversation: z.string().optional(),
    answers: z.array(
      z.object({
        criterion: z.string(),
        outcome: ruling,
        critique: z.string(),
        stage: z.enum(['blind', 'revised', 'adjudicated']),
      }),
    ),
    opinions: z.array(
      z.object({ criterion: z.string(), outcome, critique: z.string(), turn: z.int().optional() }),
    ),
  },
  'ReviewedItem',
);

export const tie = objectOf<Tie>({
  item: blindItem,
  criterion: reviewCriterion,
  labels: z.array(z.object({ reviewer: z.string(), outcome: ruling, critique: z.string() })),
});

export const rubricDraft = objectOf<RubricDraft>({
  criteria: z.array(
    objectOf<DraftedCriterion>({
      id: z.string(),
      question: z.string(),
      guidelines: texts,
      critiques: z.int(),
    }),
  ),
  yaml: z.string(),
  critiques: z.int(),
  withheld: z.int(),
});

export const flag = objectOf<Flag>({
  suite: z.string(),
  case: z.string(),
  sample: z.int(),
  criterion: plannedCriterion,
  asked: reviewCriterion,
  item: blindItem,
  verdict: z.object({ outcome, critique: z.string(), turn: z.int().optional() }),
  overruling: overruling.nullable(),
});
