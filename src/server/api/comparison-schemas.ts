import * as z from 'zod';
import type {
  Assessment,
  Column,
  ComparedCase,
  ComparedCell,
  Comparison,
  Difference,
  Flipped,
} from '../../core/comparison.ts';
import { comparedMeasurement } from '../../core/schemas/mean.ts';
import { objectOf, type Shape } from '../../core/schemas/object-of.ts';
import { latencyMs, rate, role } from '../../core/schemas/run.ts';
import { side, usage } from '../../core/schemas/transcript.ts';

const finding = z.enum(['better', 'worse', 'unclear']);

const column = objectOf<Column>({
  reference: z.string(),
  run: z.string(),
  side,
  label: z.string(),
  latencyMs,
  usage: usage.nullable(),
});

const difference = objectOf<Difference>({
  change: z.number(),
  lower: z.number(),
  upper: z.number(),
  worse: z.int(),
  better: z.int(),
  finding,
});

const comparedCell = objectOf<ComparedCell>({
  suite: z.string(),
  category: z.string().nullable(),
  criterion: z.string(),
  role,
  rates: z.array(rate),
  differences: z.array(difference),
  measured: comparedMeasurement.optional(),
});

const flipped = objectOf<Flipped>({
  total: z.int(),
  cases: z.array(z.object({ suite: z.string(), id: z.string(), criteria: z.array(z.string()) })),
});

export const comparison = objectOf<Comparison>(
  {
    columns: z.array(column),
    cases: z.int(),
    uncompared: z.object({ cases: z.int(), criteria: z.array(z.string()) }),
    cells: z.array(comparedCell),
    assessments: z.array(
      objectOf<Assessment>({
        optimizing: finding.nullable(),
        held: z.boolean().nullable(),
        summary: z.string(),
      }),
    ),
    flipped: z.object({ worse: flipped, better: flipped }),
    conclusive: z.boolean(),
    winner: z.string().nullable(),
    conclusion: z.string(),
  },
  'Comparison',
);

export const comparedCaseShape: Shape<ComparedCase> = {
  suite: z.string(),
  id: z.string(),
  category: z.string(),
  marks: z.record(z.string(), z.array(z.string())),
  worse: z.array(z.string()),
  better: z.array(z.string()),
};
