import * as z from 'zod';
import type { Corrected, CorrectedRate } from '../../core/corrected.ts';
import { objectOf, type Shape } from '../../core/schemas/object-of.ts';
import { rate } from '../../core/schemas/run.ts';

export const correctedShape: Shape<Corrected> = {
  estimate: z.number(),
  lower: z.number(),
  upper: z.number(),
  labels: z.int(),
  fewLabels: z.boolean(),
};

export const correctedRate = objectOf<CorrectedRate>(
  { suite: z.string(), criterion: z.string(), raw: rate, ...correctedShape },
  'CorrectedRate',
);
