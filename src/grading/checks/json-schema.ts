import { resolve } from 'node:path';
import { dereference, type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { parseYaml } from '../../project/parse-yaml.ts';
import { readText } from '../../project/read-text.ts';
import { validate } from '../../project/validate.ts';
import { type Check, type CheckSetting, findingOf, type Option, placed } from './check.ts';
import { jsonObjectsIn } from './json-objects-in.ts';
import { patternWatch, toRegExp } from './pattern.ts';
import { jsonOf, type Reply } from './reply.ts';
import { schemaKeywords } from './schema-keywords.ts';

export async function jsonSchemaCheck(
  option: Option<'jsonSchema'>,
  { directory, place }: CheckSetting,
): Promise<Check> {
  const written =
    typeof option === 'string' ? await placed(place, readSchema(resolve(directory, option))) : option;
  const faultsOf = compileSchema(written, place);
  return {
    source: written,
    test(reply) {
      const json = jsonOf(reply);
      if (json === undefined) return { pass: false, critique: 'The reply is not JSON.' };
      return findingOf(faultsOf(json, reply), 'The reply fits the schema.');
    },
  };
}

export function containsJsonCheck(option: Option<'containsJson'>, { place }: CheckSetting): Check {
  const faultsOf = compileSchema(option === true ? {} : option, place);
  return {
    test(reply) {
      const faults = jsonObjectsIn(reply.last.text).map((object) => faultsOf(object, reply));
      const best = faults.find(({ length }) => length === 0) ??
        faults[0] ?? ['The reply holds no JSON object.'];
      return findingOf(
        best,
        `The reply holds a JSON object${option === true ? '' : ' that fits the schema'}.`,
      );
    },
  };
}

function compileSchema(written: unknown, place: string): (json: Json, reply: Reply) => string[] {
  const schema = validate(schemaKeywords, written, () => place) as Schema;
  const watch = patternWatch(partsOf(schema, place).flatMap((part) => patternsOf(part, place)));
  const validator = new Validator(schema, { shortCircuit: false });
  return (json, { last }) => {
    const { valid, errors } = watch(last.text.length, () => validator.validate(json));
    return valid ? [] : [explain(errors)];
  };
}

async function readSchema(file: string): Promise<unknown> {
  return parseYaml(await readText(file), file).value;
}

/** The schema and all those within it. */
function partsOf(schema: Schema, place: string): Schema[] {
  const remedy = 'A $ref must point within the schema, as in #/$defs/dose. Nothing is fetched.';
  let lookup: Record<string, Schema | boolean>;
  try {
    lookup = dereference(schema);
  } catch (error) {
    throw new UsageError(`The schema cannot be used: ${messageOf(error)}`, { place, remedy });
  }
  const parts = Object.values(lookup).filter((part) => typeof part === 'object');
  const broken = parts.find((part) => part.__absolute_ref__ && !(part.__absolute_ref__ in lookup));
  if (broken) throw new UsageError(`The schema has no "${broken.$ref}".`, { place, remedy });
  return parts;
}

function patternsOf({ pattern, patternProperties = {} }: Schema, place: string): string[] {
  return [pattern ?? [], Object.keys(patternProperties)]
    .flat()
    .map((source) => toRegExp(source, 'u', place).source);
}

/** These only announce the errors that follow them. */
const ANNOUNCEMENTS = new Set(['properties', 'items', 'prefixItems', 'allOf', '$ref', 'false']);

function explain(errors: OutputUnit[]): string {
  const telling = errors.filter(({ keyword }) => !ANNOUNCEMENTS.has(keyword));
  const faults = (telling.length > 0 ? telling : errors).map(({ instanceLocation, error }) => {
    const path = decodeURI(instanceLocation.slice(2)).replaceAll('/', '.');
    return `${path && `${path}: `}${error.replace(/\.$/, '')}`;
  });
  return `The reply does not fit the schema. ${listOf(faults)}.`;
}
