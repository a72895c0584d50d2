import * as z from 'zod';
import type { Json } from '../../core/json.ts';

export const json: z.ZodType<Json, Json> = z.json();
export const text = z.string().min(1);
const AS_SHARE = 'Write a share from 0 to 1, such as 0.9 for 90%.';
export const share = z.number(AS_SHARE).min(0, AS_SHARE).max(1, AS_SHARE);
export const seconds = z.number().positive().max(86_400);
export const command = z
  .array(z.string(), 'Write the program and its arguments as a list, such as [python, agent.py].')
  .min(1)
  .describe('A program and its arguments. No shell is involved.');
export const moduleReference = text.describe('A file and one of its exports, as in ./src/app.ts#reply.');

/** One value or a list of them, read as a list. */
export function oneOrMany<Item extends z.ZodType>(item: Item) {
  return z
    .union([item, z.array(item).min(1)])
    .transform((value) => (Array.isArray(value) ? value : [value]) as z.output<Item>[]);
}

export const segmentFilter = z
  .record(text, oneOrMany(z.union([z.string(), z.number(), z.boolean()]).transform(String)))
  .describe('Segment names with the values that match. A * stands for any text.');
