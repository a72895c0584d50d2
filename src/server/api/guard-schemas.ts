import * as z from 'zod';
import { json, jsonObject, step } from '../../core/schemas/transcript.ts';

export const reviewRequest = z.strictObject({
  guard: z.string().describe('A name under `guards` in the configuration.'),
  messages: z
    .array(z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() }))
    .describe('The conversation before the draft.'),
  draft: z.string(),
  steps: z.array(step).optional().describe('How the agent came to the draft, such as its tool calls.'),
  context: json.optional(),
  segments: jsonObject.optional().describe('For criteria that have `only` or `except`.'),
});

export const review = z.union([
  z.object({ outcome: z.literal('accepted') }),
  z.object({
    outcome: z.literal('rejected'),
    faults: z.array(z.object({ criterion: z.string(), critique: z.string() })),
  }),
  z.object({
    outcome: z.literal('undecided'),
    cause: z.enum(['judge-error', 'deadline', 'draft-error', 'no-criteria']),
    problem: z.string(),
  }),
]);
