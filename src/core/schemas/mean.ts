import * as z from 'zod';
import type { ComparedMeasurement, Mean, Measurement } from '../mean.ts';
import { MEASURE_RANGES, type MeasureName } from '../measures.ts';
import { objectOf, type Shape } from './object-of.ts';

export const measureName = z.enum(Object.keys(MEASURE_RANGES) as MeasureName[]);

const meanShape: Shape<Mean> = {
  value: z.number(),
  cases: z.int(),
  lower: z.number().nullable(),
  upper: z.number().nullable(),
};
const mean = objectOf<Mean>(meanShape, 'Mean');

export const measurement = objectOf<Measurement>(
  { ...meanShape, of: z.string(), change: mean.optional() },
  'Measurement',
);

export const comparedMeasurement = objectOf<ComparedMeasurement>({
  of: z.string(),
  means: z.array(mean),
  changes: z.array(mean),
});
