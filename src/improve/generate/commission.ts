import * as z from 'zod';
import { type Case, NO_SEGMENT } from '../../core/case.ts';
import type { CoverageCell } from '../../core/coverage.ts';
import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import type { Question } from '../../grading/ask.ts';
import type { Block } from '../../grading/blocks.ts';
import { axesOf } from '../coverage/load-declarations.ts';
import { couldGrade } from '../coverage/measure-cell.ts';
import { LONGEST_LABEL, type Survey } from '../coverage/suite-coverage.ts';
import type { BySegments } from './by-segments.ts';
import { type CaseForm, type Part, readWritten } from './case-form.ts';
import type { ChooseSamples } from './choose-samples.ts';
import { gistOf } from './near-duplicates.ts';
import { choosePassages, type Seeds } from './seeds.ts';

const EARLIER_SHOWN = 20;
const LONGEST_EARLIER = 300;
const TEMPERATURE = 0.9;

const INSTRUCTIONS = `You write test cases for a product that is built on a language model.
Each case must fit everything under "wanted", and be written as its real user would write it, in the language of the samples unless another is wanted.
Make the cases differ from each other in situation, wording, length and tone.
Samples show the form only: do not repeat them, nor anything that is already written or was rejected.
Where there are documents, keep to their facts. Invent every person, and give no surname, address or number that could identify one.`;

/** A draft that was generated before, or in this run. */
export interface Earlier {
  case: Case;
  rejected?: { reason?: string };
}

interface Material {
  form: CaseForm;
  seeds: Seeds;
  chooseSamples: ChooseSamples;
  earlier: BySegments<Earlier>;
}

export interface Commission {
  segments: CoverageCell['segments'];
  /** The criterion whose floor the cases are for. */
  criterion?: string;
  count: number;
  /** Counts the calls for this gap, and varies what each is shown. */
  call: number;
}

/** The question for one call, and how to turn each case of its answer into the fields of a draft. */
export function commission(
  survey: Survey,
  { form, seeds, chooseSamples, earlier }: Material,
  { segments, criterion, count, call }: Commission,
): { question: Question<{ cases: JsonObject[] }>; fieldsOf(written: JsonObject): JsonObject | undefined } {
  const declared = declaredValues(survey, segments);
  const context = Object.assign({}, ...declared.map((value) => value.context));
  const hasContext = Object.keys(context).length > 0;
  const parts = [
    ...form.parts.filter(({ name }) => name !== 'context' || !hasContext),
    ...categoryPart(survey, segments, criterion),
  ];
  const wanted = Object.entries(segments).map(([name, value]) => {
    const description = declared.find((each) => each.segment === name)?.description;
    return `${name}: ${value}${description ? ` (${description})` : ''}`;
  });
  const own = earlier.having(Object.entries(segments));
  const blocks = (name: string, texts: string[]): Block[] =>
    texts.filter(Boolean).map((text) => ({ name, text }));
  const listed = (among: Earlier[]) => among.slice(-EARLIER_SHOWN).flatMap(lineOf).join('\n');

  const question = {
    instructions: INSTRUCTIONS,
    material: [
      ...blocks('product', [survey.declarations.about ?? '']),
      ...blocks(
        'document',
        choosePassages(seeds, wanted.join(' '), call).map(({ text }) => text),
      ),
      ...blocks('sample', chooseSamples(Object.entries(segments), call)),
      ...blocks('already-written', [listed(own.filter(({ rejected }) => !rejected))]),
      ...blocks('rejected', [listed(own.filter(({ rejected }) => rejected))]),
      ...blocks('form', [parts.map(({ name, guide }) => `"${name}": ${guide}.`).join('\n')]),
      ...blocks('wanted', [wanted.join('\n') || 'Any use of the product.']),
    ],
    closing: `Write exactly ${count} new ${count === 1 ? 'case' : 'cases'} in that form, each fitting all that is wanted.`,
    answer: z.object({
      cases: z.array(z.object(Object.fromEntries(parts.map(({ name, schema }) => [name, schema])))),
    }) as z.ZodType<{ cases: JsonObject[] }>,
    temperature: TEMPERATURE,
  };

  function fieldsOf(written: JsonObject): JsonObject | undefined {
    const read = readWritten(parts, written);
    if (!read) return undefined;
    const { category, ...rest } = read;
    const fields: JsonObject = { ...(category !== undefined && { category }), ...segments };
    if (hasContext) fields.context = context;
    Object.assign(fields, rest);
    if (isObject(fields.brief)) {
      // For a brief, this segment is read from the brief itself.
      fields.brief = tidyBrief(fields.brief as JsonObject, fields.adversarial === 'true');
      delete fields.adversarial;
    }
    return fields;
  }
  return { question, fieldsOf };
}

function declaredValues({ declarations }: Survey, segments: Commission['segments']) {
  return [...axesOf(declarations), { name: 'scenario', values: declarations.edgeCases }].flatMap((axis) =>
    axis.values
      .filter(({ name }) => name === segments[axis.name])
      .map((value) => ({ ...value, segment: axis.name })),
  );
}

/** The category decides a case's criteria, so where the grid leaves it open it is one that the suite has. */
function categoryPart({ suite, coverage }: Survey, segments: Commission['segments'], limit?: string): Part[] {
  const criterion = suite.criteria.find(({ planned }) => planned.name === limit);
  const choices = coverage.categories
    .flatMap((cell) => cell.segments.category ?? [])
    .filter((category) => category !== NO_SEGMENT && category.length <= LONGEST_LABEL)
    .filter((category) => !criterion || couldGrade(criterion, { ...segments, category }));
  if ('category' in segments || choices.length === 0) return [];
  return [
    { name: 'category', schema: z.enum(choices), guide: 'the one that fits', read: (written) => written },
  ];
}

function lineOf({ case: each, rejected }: Earlier): string[] {
  const gist = gistOf(each)?.replace(/\s+/g, ' ').slice(0, LONGEST_EARLIER);
  return gist ? [`- ${gist}${rejected?.reason ? ` (because: ${rejected.reason})` : ''}`] : [];
}

/** Without the blanks that a strict answer has where a brief may have nothing. */
function tidyBrief({ opening, hiddenFacts, ...brief }: JsonObject, adversarial: boolean): JsonObject {
  const facts = (hiddenFacts as { fact: string; cues: string[] }[]).map(({ fact, cues }): Json => {
    const words = cues.filter((cue) => cue.trim());
    return words.length > 0 ? { fact, cues: words } : fact;
  });
  return {
    ...brief,
    ...(opening && { opening }),
    ...(facts.length > 0 && { hiddenFacts: facts }),
    ...(adversarial && { adversarial }),
  };
}
