import * as z from 'zod';
import {
  cell,
  plannedCriterion,
  rate,
  rateShape,
  releaseVerdict,
  report,
  role,
  run,
  runKind,
  runShape,
} from '../../core/schemas/run.ts';
import { answer, overruling, side, testCase, verdict } from '../../core/schemas/transcript.ts';
import { CASE_OUTCOMES } from '../pages/scope.ts';
import { comparedCaseShape } from './comparison-schemas.ts';
import { correctedRate } from './corrected-schemas.ts';

const criterionRates = z.array(z.object({ suite: z.string(), criterion: z.string(), role, ...rateShape }));
const excerpt = z.string().describe('Cut with … where it is long.');

export const project = z.object({
  name: z.string().describe('The name of its folder.'),
  version: z.string().describe('Of Countersign.'),
});

export const runSummary = z.object({
  ...runShape,
  kind: runKind,
  target: z.string(),
  cases: z.int(),
  filtered: z.boolean().describe('Its cases were chosen by hand.'),
  verdict: releaseVerdict.nullable().describe('Of its latest report.'),
  criteria: criterionRates.describe('Each criterion over its whole suite. Empty without a report.'),
});

export const trend = z.object({
  suite: z.string(),
  target: z.string(),
  criterion: z.string(),
  role,
  points: z
    .array(
      z.object({
        run: z.string(),
        name: z.string().nullable(),
        createdAt: z.string(),
        ...rateShape,
        criterionChanged: z.boolean().describe('It was graded differently from the point before.'),
        casesChanged: z.boolean().describe('It had other cases than the point before.'),
      }),
    )
    .describe('The oldest first.'),
});

export const runDetail = z.object({
  run,
  report: report.nullable().describe('The latest. Null while it runs, and after it was killed.'),
  segments: z
    .array(z.object({ name: z.string(), values: z.array(z.string()) }))
    .describe('What its cases can be grouped and filtered by, `category` first.'),
  corrected: z
    .array(correctedRate)
    .describe('Pass rates corrected for the judge’s errors, where labels allow.'),
  hasBaseline: z.boolean().describe('It called another side, which can be compared as `RUN:baseline`.'),
});

export const grouping = z.object({
  segment: z.string(),
  cells: z.array(cell).describe('Under today’s overrulings. Missing results are errors.'),
  criteria: criterionRates.describe('Each criterion over its whole suite, counted in the same way.'),
});

export const hotspot = z.object({
  segment: z.string(),
  value: z.string(),
  within: rate.describe('The cases that have this value. One passes if it fails no criterion in question.'),
  rest: rate.describe('All other cases.'),
  excess: z.number().describe('Failing cases beyond what the rate of the rest would give.'),
  clear: z.boolean().describe('More than chance explains, allowing for how many values were looked at.'),
});

export const caseOutcome = z.enum(CASE_OUTCOMES);

export const caseSummary = z.object({
  suite: z.string(),
  id: z.string(),
  category: z.string(),
  outcome: caseOutcome.describe('The worst over the criteria in question. `missing` was not run.'),
  marks: z
    .record(z.string(), z.string())
    .describe(
      'By criterion, a letter for each screening sample: p pass, f fail, x crash, e error, - missing.',
    ),
  sample: z.int().describe('The sample that the excerpts come from: the first with that outcome.'),
  input: excerpt,
  reply: excerpt.nullable().describe('Null where the target gave none.'),
  critique: excerpt.nullable().describe('Of the first verdict in question that is not a pass.'),
});

export const caseSample = z.object({
  side,
  sample: z.int(),
  screening: z.boolean().describe('False for a further sample, taken to confirm a doubt.'),
  answer,
  verdicts: z.array(z.object({ criterion: z.string(), verdict, overruling: overruling.nullable() })),
});

export const caseDetail = z.object({
  run: z.string(),
  suite: z.string(),
  category: z.string(),
  case: testCase,
  criteria: z.array(plannedCriterion).describe('Those that apply to it.'),
  samples: z.array(caseSample).describe('The candidate’s first.'),
});

export const trackedText = z.object({
  kind: z.enum(['prompt', 'rubric']),
  name: z.string(),
  side: side.nullable().describe('Whose prompt it is. Null for a rubric.'),
  path: z.string(),
  hash: z.string(),
  text: z.string(),
});

export const comparedCase = z.object({
  ...comparedCaseShape,
  input: excerpt,
  replies: z
    .array(z.object({ sample: z.int(), reply: excerpt.nullable(), critique: excerpt.nullable() }))
    .describe('One for each column, from its worst sample under the criteria that flipped.'),
});

export const failure = z.object({ error: z.object({ message: z.string() }) }).meta({ id: 'Failure' });
