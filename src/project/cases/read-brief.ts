import * as z from 'zod';
import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import type { Brief } from '../../core/simulation.ts';
import { oneOrMany } from '../schema/common.ts';
import { isBlank } from '../tables/table.ts';
import { validate } from '../validate.ts';
import { BRIEF_PARTS, briefPartNamed } from './fields.ts';
import { readFlag } from './read-values.ts';
import { faultAt, type RowFault } from './row-fault.ts';

const DEFAULT_TURNS = 6;
const MOST_TURNS = 100;
const MOST_FACTS = 50;

const prose = z.string().trim().min(1);
const cue = z.union([
  prose.regex(/[\p{L}\p{N}]/u, 'Give it a letter or digit.'),
  z.number().transform(String),
]);
const hiddenFact = z.union([
  prose.transform((fact) => ({ fact })),
  z.strictObject({ fact: prose, cues: oneOrMany(cue).optional() }),
]);
const schema = z.strictObject({
  brief: z.strictObject({
    persona: prose,
    scenario: prose,
    hiddenFacts: z.array(hiddenFact).max(MOST_FACTS).default([]),
    opening: prose.optional(),
    maxTurns: z.int().min(1).max(MOST_TURNS).default(DEFAULT_TURNS),
    adversarial: z.boolean().default(false),
  }),
});

interface BriefCells {
  /** The brief as one object. */
  whole: Json | undefined;
  /** The brief as a column for each of `BRIEF_PARTS`. */
  parts: (Json | undefined)[];
  segments: JsonObject;
}

/** Undefined for a fixed case. */
export function readBrief({ whole, parts, segments }: BriefCells, place: string): Brief | undefined {
  const fault = faultAt(place);
  const given = membersOf(whole, parts, fault);
  if (!given) return undefined;
  refuseStrayParts(given, segments, fault);
  const { hiddenFacts, maxTurns, adversarial } = given;
  const brief = {
    ...given,
    hiddenFacts: typeof hiddenFacts === 'string' ? linesOf(hiddenFacts) : hiddenFacts,
    maxTurns: typeof maxTurns === 'string' && Number.isFinite(+maxTurns) ? +maxTurns : maxTurns,
    adversarial: readFlag(adversarial, 'brief.adversarial', fault),
  };
  return validate(schema, { brief }, () => place).brief;
}

function membersOf(whole: Json | undefined, parts: BriefCells['parts'], fault: RowFault) {
  const hasParts = parts.some((part) => part !== undefined);
  if (whole === undefined)
    return hasParts ? filled(BRIEF_PARTS.map((name, index) => [name, parts[index]])) : undefined;
  if (hasParts) throw fault('It has both a brief and parts of one in other columns.', 'Keep one form.');
  if (isObject(whole)) return filled(Object.entries(whole));
  throw fault(
    'Its brief is not an object.',
    'Write "brief: { persona, scenario }", or fill the columns brief.persona and brief.scenario. If the column means something else, rename it under "columns".',
  );
}

function filled(members: [string, Json | undefined][]): Partial<JsonObject> {
  return Object.fromEntries(members.filter(([, value]) => !isBlank(value)));
}

/** Beside the brief, a part would be a segment, and the patient would be played without it. */
function refuseStrayParts(given: Partial<JsonObject>, segments: JsonObject, fault: RowFault): void {
  for (const [name, value] of Object.entries(segments)) {
    if (/^brief[._]/.test(name)) {
      throw fault(
        `"${name}" is not a part of a brief.`,
        `Use one of ${BRIEF_PARTS.join(', ')}, or another name.`,
      );
    }
    const part = briefPartNamed(name);
    if (part && !isBlank(value) && given[part] === undefined) {
      throw fault(`"${name}" is outside its brief.`, `Give it as brief.${part}.`);
    }
  }
}

function linesOf(cell: string): string[] {
  return cell.split('\n').filter((line) => !isBlank(line));
}
