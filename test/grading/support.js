import { onTestFinished } from 'vitest';
import { openGrader } from '../../src/grading/open-grader.ts';
import { openModels } from '../../src/models/open-models.ts';
import { rubricSchema } from '../../src/project/schema/rubric.ts';

export const PLACE = 'rubric.yaml, line 3';

/** A conversation in which each reply is text, or `{ text, data, steps }`. */
export function conversation(...replies) {
  return {
    origin: 'live',
    messages: replies.flatMap((reply, index) => [
      { role: 'user', content: `Question ${index + 1}?` },
      {
        role: 'assistant',
        content: typeof reply === 'string' ? reply : (reply.text ?? JSON.stringify(reply.data)),
      },
    ]),
    turns: replies.map(({ data, steps = [] }, index) => ({ message: 2 * index + 1, data, steps })),
  };
}

/** The grader of a criterion as a rubric spells it. Its `grade` takes a transcript or a single reply. */
export async function graderFor(
  written,
  { directory = '.', models: specs = {}, onOutput = () => {}, ...names } = {},
) {
  const spec = rubricSchema.parse({ name: 'r', criteria: { c: written } }).criteria.c;
  const models = openModels(specs);
  onTestFinished(() => models.close());
  const criterion = { rubric: 'r', id: 'c', place: PLACE, spec, ...names };
  const grader = await openGrader(criterion, { directory, models, onOutput });
  onTestFinished(() => grader.close());
  return {
    ...grader,
    grade(reply, { asked, ...facts } = {}, call = {}) {
      const transcript = reply.turns ? reply : conversation(reply);
      if (asked !== undefined)
        transcript.messages[0].content = typeof asked === 'string' ? asked : JSON.stringify(asked);
      const readImage = async ({ hash }) => Buffer.from(hash);
      return grader.grade(transcript, facts, { readImage, signal: new AbortController().signal, ...call });
    },
  };
}

export async function verdictOf(check, reply, facts) {
  return (await graderFor({ check })).grade(reply, facts);
}

export async function outcomeOf(check, reply, facts) {
  return (await verdictOf(check, reply, facts)).outcome;
}
