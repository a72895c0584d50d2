import * as z from 'zod';
import { type Case, imagesOf } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import { asText, type Json, type JsonObject } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';
import type { Suite } from '../../runs/suite.ts';
import { hasShape, type Shape, shapeOf, shapeText } from './shape.ts';

export type CaseKind = 'fixed' | 'brief';

/** One member of what the model writes, and the field of a case that it becomes. */
export interface Part {
  name: string;
  schema: z.ZodType;
  /** For the prompt. */
  guide: string;
  /** Undefined where what was written will not do. */
  read(written: Json): Json | undefined;
}

export interface CaseForm {
  kind: CaseKind;
  /** The first is the input. */
  parts: Part[];
  perCall: number;
}

const BRIEF: Part = {
  name: 'brief',
  schema: z.object({
    persona: z.string(),
    scenario: z.string(),
    opening: z.string(),
    hiddenFacts: z.array(z.object({ fact: z.string(), cues: z.array(z.string()) })),
  }),
  guide:
    'a brief for an actor who will play the user. "persona" says who they are and how they write. "scenario" says, as "You ...", what they want. "opening" is their first message. "hiddenFacts" are one to three facts, as "You ...", that they tell only if asked; the "cues" of each are single words, one of which anyone telling it would use',
  read: (written) => written,
};

const MESSAGES: Part = {
  name: 'messages',
  schema: z.array(z.object({ role: z.enum(['user', 'assistant']), content: z.string() })),
  guide: 'a short conversation that ends with a message from the user',
  read: (written) => written,
};

/** The form that most of the suite's cases have, which is the one that its target can answer. */
export function formOf(suite: Suite, asked?: CaseKind): CaseForm {
  if (suite.criteria.every(({ source }) => 'fromCase' in source.spec)) {
    throw new UsageError(
      `Suite "${suite.name}" grades only the criteria that its cases carry, which cannot be generated.`,
      { remedy: 'Give it a criterion for all its cases.' },
    );
  }
  const all = suite.cases.map((item) => item.case);
  const fixed = all.filter(({ input }) => input.kind !== 'brief');
  const kind = asked ?? (fixed.length * 2 < all.length ? 'brief' : 'fixed');
  if (kind === 'brief') return { kind, parts: [BRIEF, ...extrasOf(suite, all)], perCall: 3 };
  if (fixed.filter((each) => imagesOf(each).length > 0).length * 2 > fixed.length) {
    throw new UsageError(`Most cases of suite "${suite.name}" have images, which cannot be generated.`, {
      remedy: 'Add its cases by hand. `countersign coverage` shows which are wanted.',
    });
  }
  const values = fixed.flatMap(({ input }) => (input.kind === 'value' ? [input.value] : []));
  const records = values.filter((value) => typeof value === 'object');
  const extras = extrasOf(suite, all);
  if (values.length * 2 < fixed.length) return { kind, parts: [MESSAGES, ...extras], perCall: 3 };
  return records.length * 2 > values.length
    ? { kind, parts: [partOf('input', 'an invented input', shapeOf(records)), ...extras], perCall: 1 }
    : { kind, parts: [partOf('input', 'what the user sends', { kind: 'string' }), ...extras], perCall: 5 };
}

/** Undefined where a part will not do. */
export function readWritten(parts: Part[], written: JsonObject): JsonObject | undefined {
  const entries = parts.map(({ name, read }) => [name, read(written[name] ?? null)]);
  return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined;
}

/** A case as the model would have written it. */
export function sampleOf({ parts }: CaseForm, { input, context, expected }: Case): string {
  const fields: Record<string, unknown> = { context, expected };
  if (input.kind === 'value') fields.input = input.value;
  else if (input.kind === 'messages')
    fields.messages = input.messages.map(({ role, content }) => ({ role, content }));
  else fields.brief = { ...input.brief, maxTurns: undefined, adversarial: undefined };
  if (fields[parts[0]?.name ?? ''] === undefined) return '';
  return JSON.stringify(Object.fromEntries(parts.map(({ name }) => [name, fields[name]])));
}

/** A context if every case has one, and an expected value if a criterion wants one. */
function extrasOf({ criteria }: Suite, cases: Case[]): Part[] {
  const valuesOf = (field: 'context' | 'expected') =>
    cases.flatMap((each) => (each[field] === undefined ? [] : [each[field]]));
  const contexts = valuesOf('context');
  const parts = [];
  if (contexts.length === cases.length)
    parts.push(partOf('context', 'invented facts that the product is given', shapeOf(contexts)));
  if (criteria.some(({ grader }) => grader.needs.includes('expected')))
    parts.push(partOf('expected', 'the right answer', shapeOf(valuesOf('expected'))));
  return parts;
}

/** JSON travels as text, since strict structured output allows no value of an open form. */
function partOf(name: string, guide: string, shape: Shape): Part {
  if (shape.kind === 'string')
    return { name, schema: z.string(), guide, read: (written) => asText(written).trim() || undefined };
  return {
    name,
    schema: z.string(),
    guide: `${guide}, as a string that holds JSON of the form ${shapeText(shape)}`,
    read(written) {
      const value = parseJson(asText(written)) as Json | undefined;
      if (value === undefined && shape.kind === 'any') return written;
      return hasShape(value, shape) ? value : undefined;
    },
  };
}
