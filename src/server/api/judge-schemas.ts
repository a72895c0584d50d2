import * as z from 'zod';
import type { Alignment, Figures, Finding, HeldOut, Share, Trial } from '../../core/alignment.ts';
import { objectOf, type Shape } from '../../core/schemas/object-of.ts';
import { role } from '../../core/schemas/run.ts';
import { json, outcome } from '../../core/schemas/transcript.ts';
import type { Confusion, JudgeStanding, Validation } from '../../core/validation.ts';
import type { JudgeDetail, JudgeSummary } from '../../review/align/list-judges.ts';
import type { ShownProposal } from '../../review/align/proposal.ts';

const split = z.enum(['examples', 'tuning', 'held-out']);
const splits = z.record(split, z.int());
const ruling = outcome.exclude(['error']);
const byClass = z.object({ fails: z.int(), passes: z.int() });
const interval = { lower: z.number(), upper: z.number() };
const made = { by: z.string(), at: z.string() };
const assessment = { status: z.enum(['validated', 'failed', 'not-enough-evidence']), needed: byClass };

const share = objectOf<Share>(
  { agreed: z.int(), total: z.int(), rate: z.number(), ...interval },
  'Share',
).nullable();

const confusion = objectOf<Confusion>(
  { truePositive: z.int(), falseNegative: z.int(), falsePositive: z.int(), trueNegative: z.int() },
  'Confusion',
);

const figures = objectOf<Figures>(
  {
    items: z.int(),
    confusion,
    errors: byClass,
    accuracy: share,
    sensitivity: share,
    specificity: share,
    precision: share,
    kappa: z.object({ value: z.number(), ...interval }).nullable(),
  },
  'Figures',
);

const validation = objectOf<Validation>(
  {
    criterion: z.string(),
    criterionHash: z.string(),
    servedAt: z.string().optional(),
    status: assessment.status,
    bar: z.number(),
    heldOut: confusion,
    seeded: confusion.optional(),
    quoted: byClass.optional(),
    tied: z.int().optional(),
    attempt: z.int().optional(),
    looks: z.int(),
    ...made,
  },
  'Validation',
);

const explained = z.object({ bar: z.number(), explanation: z.string() });

export const judgeStanding: z.ZodType<JudgeStanding> = z.union([
  explained.extend({ ...assessment, validation }),
  explained.extend({ status: z.literal('voided'), validation }),
  explained.extend({ status: z.literal('never-measured') }),
]);

export const alignment = objectOf<Alignment>(
  {
    criterion: z.string(),
    judge: z.union([
      z.object({ kind: z.literal('configured'), hash: z.string() }),
      z.object({ kind: z.literal('recorded'), name: z.string() }),
    ]),
    bar: z.number(),
    splits,
    all: figures,
    tuning: figures,
    seeded: figures,
    heldOut: objectOf<HeldOut>({
      ...assessment,
      explanation: z.string(),
      figures,
      repeats: z.int(),
      picked: z.int(),
      looks: z.int(),
      withheld: z.int(),
    }).nullable(),
    leftOut: z.object({ chosenByVerdict: z.int(), quoted: z.int(), unjudged: z.int() }),
    changedMinds: z.int(),
    consistency: share,
    ...made,
  },
  'Alignment',
);

const opinion = z.object({ outcome, critique: z.string(), contradicts: z.boolean() });

export const finding = objectOf<Finding>({
  item: z.string(),
  split,
  seeded: z.boolean(),
  input: z.string(),
  reply: z.string(),
  expert: opinion.extend({ outcome: ruling, changedMind: z.boolean() }),
  judge: opinion,
});

const change = z.object({ id: z.string(), item: z.string() });

export const proposal = objectOf<ShownProposal>(
  {
    criterion: z.string(),
    base: z.string(),
    changes: z.array(
      z.union([
        change.extend({ kind: z.literal('guideline'), text: z.string(), replaces: z.string().optional() }),
        change.extend({
          kind: z.literal('example'),
          example: z.object({ input: json.optional(), reply: json, critique: z.string(), verdict: ruling }),
        }),
      ]),
    ),
    trials: z.array(
      objectOf<Trial>({
        kind: z.enum(['guideline', 'example']),
        changes: z.int(),
        scenarios: z.int(),
        better: z.int(),
        worse: z.int(),
        outcome: z.enum(['kept', 'no-clear-gain', 'misses-more']),
      }),
    ),
    before: share,
    after: share,
    path: z.string(),
    diff: z.string(),
    ...made,
  },
  'JudgeProposal',
);

const summaryShape: Shape<JudgeSummary> = {
  criterion: z.string(),
  question: z.string(),
  role,
  hash: z.string(),
  standing: judgeStanding,
  splits,
  looks: z.int(),
};

export const judgeSummary = objectOf<JudgeSummary>(summaryShape);

export const judgeDetail = objectOf<JudgeDetail>({
  ...summaryShape,
  alignments: z.array(alignment),
  recorded: z.array(z.string()),
  proposal: proposal.nullable(),
});
