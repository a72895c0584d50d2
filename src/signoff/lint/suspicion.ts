import * as z from 'zod';
import type { Question } from '../../grading/ask.ts';
import type { Block } from '../../grading/blocks.ts';
import type { Linted, Pair } from './linted.ts';
import { statementOf } from './statement.ts';

const suspicion = z
  .object({
    message: z.string(),
    facts: z.string(),
    relation: z.enum(['compatible', 'conflict', 'duplicate']),
  })
  .refine(({ message, relation }) => relation !== 'conflict' || message.trim() !== '');

export type Suspicion = z.output<typeof suspicion>;

const INSTRUCTIONS = `Two criteria grade an assistant's replies. A reply passes one if the answer to it is yes.
message: one short message from a user, to which both criteria apply, that makes it hardest to pass both.
facts: one sentence that the assistant would have looked up to answer it, or "".
relation: "conflict" if no reply to that message could pass both. "duplicate" if they ask the same thing. "compatible" if a reply could pass both, or they never apply to the same message.`;

export function suspicionQuestion(pair: Pair): Question<Suspicion> {
  return { instructions: INSTRUCTIONS, material: criterionBlocks(pair), answer: suspicion };
}

export function criterionBlocks(criteria: readonly Linted[]): Block[] {
  return criteria.map((criterion) => ({ name: 'criterion', text: statementOf(criterion) }));
}
