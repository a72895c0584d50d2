import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { DIRECTORY } from './settings.ts';

const log = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.array(z.strictObject({ date: z.iso.date(), ...shape })).default([]);

const recordSchema = z.strictObject({
  /** Fixed, so that a case means the same on any day. */
  today: z.iso.date(),
  goals: z.array(z.string()).default([]),
  prescription: z.string().optional(),
  pressure: log({ systolic: z.int(), diastolic: z.int() }),
  weight: log({ kg: z.number() }),
  doses: log({ taken: z.boolean() }),
  meals: log({ food: z.string() }),
  activity: log({ what: z.string(), minutes: z.int() }),
});

export type PatientRecord = z.output<typeof recordSchema>;

export const readData = (file: string) => readFileSync(join(DIRECTORY, 'data', file), 'utf8');

/** A product would ask its own database instead. */
export const RECORDS = new Map(
  Object.entries(z.record(z.string(), recordSchema).parse(parse(readData('patients.yaml')))),
);
