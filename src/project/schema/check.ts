import * as z from 'zod';
import { text } from './common.ts';

export const checkSchema = z.strictObject({
  matches: text.optional(),
  maxLength: z.int().min(0).optional(),
});

export type CheckSpec = z.output<typeof checkSchema>;
