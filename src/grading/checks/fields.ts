import { isObject, type Json, valueAt } from '../../core/json.ts';
import type { MeasureName } from '../../core/measures.ts';
import type { FieldSpec } from '../../project/schema/check.ts';
import { isBlank } from '../../project/tables/table.ts';
import { type Check, findingOf, type Option, quote } from './check.ts';
import { expectedAt } from './expected.ts';
import type { Reply } from './reply.ts';
import { type Token, tokensOf } from './tokens.ts';

/** `errors` holds how far off each number was, in the expected value's unit. */
interface Comparison extends FieldSpec {
  errors: number[];
}

interface Field {
  name: string;
  wanted: Json;
  given: Json | undefined;
  spec: FieldSpec;
}

const SHARE = 'share of fields right';

export function fieldsCheck(option: Option<'fields'>): Check {
  const measures = measureOf(option);
  return {
    needs: 'expected',
    measures,
    test(reply) {
      const fields = fieldsOf(option, reply);
      if (reply.last.json === undefined) return { pass: false, critique: 'The reply is not JSON.' };
      const errors: number[] = [];
      const faults = fields
        .filter(({ given, spec }) => !(spec.optional && isBlank(given)))
        .filter(({ given, wanted, spec }) => !agrees(given ?? null, wanted, { ...spec, errors }))
        .map(describe);
      const finding = findingOf(faults, `As expected: ${fields.map(nameOf).join(', ')}.`);
      if (measures === SHARE) return { ...finding, value: 1 - faults.length / fields.length };
      return measures && errors.length > 0
        ? { ...finding, value: errors.reduce((a, b) => Math.max(a, b)) }
        : finding;
    },
  };
}

/** One field without a tolerance is only right or wrong, which the verdict says already. */
function measureOf(option: Option<'fields'>): MeasureName | undefined {
  if (option === true || Object.keys(option).length > 1) return SHARE;
  const isTolerant = !Array.isArray(option) && Object.values(option).some((spec) => toleranceOf(spec) !== '');
  return isTolerant ? 'absolute error' : undefined;
}

function fieldsOf(option: Option<'fields'>, reply: Reply): Field[] {
  const { json } = reply.last;
  if (option === true) {
    const expected = expectedAt(reply, 'expected');
    const members = isObject(expected) ? Object.entries(expected) : [];
    if (members.length === 0) throw new Error('The case’s "expected" has no fields.');
    return members.map(([name, wanted]) => ({ name, wanted, given: memberOf(json, name), spec: {} }));
  }
  const named = Array.isArray(option)
    ? option.map((name): [string, FieldSpec] => [name, {}])
    : Object.entries(option);
  return named.map(([name, spec]) => ({
    name,
    wanted: expectedAt(reply, spec.from ?? `expected.${name}`),
    given: valueAt(json, name),
    spec,
  }));
}

function memberOf(value: Json | undefined, name: string): Json | undefined {
  return isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

function nameOf({ name, given, spec }: Field): string {
  return spec.optional && isBlank(given) ? `${name} (left out, as it may be)` : name;
}

function describe({ name, given, wanted, spec }: Field): string {
  return `"${name}" is ${given === undefined ? 'missing' : quote(given)}, not ${quote(wanted)}${toleranceOf(spec)}.`;
}

function toleranceOf({ absolute, relative }: FieldSpec): string {
  const bounds = [
    absolute ?? [],
    relative === undefined ? [] : `${Number((relative * 100).toPrecision(12))}%`,
  ].flat();
  return bounds.length > 0 ? ` within ${bounds.join(' or ')}` : '';
}

function agrees(given: Json, wanted: Json, comparison: Comparison): boolean {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(given) || given.length !== wanted.length) return false;
    return wanted.every((item, index) => agrees(given[index] ?? null, item, comparison));
  }
  if (isObject(wanted)) {
    if (!isObject(given)) return false;
    return Object.entries(wanted).every(([name, item]) =>
      agrees(memberOf(given, name) ?? null, item, comparison),
    );
  }
  if (typeof given === 'object' && given !== null) return false;
  const [ours, theirs] = [scalarTokens(wanted), scalarTokens(given)];
  return (
    ours.length === theirs.length && ours.every((token, at) => tokenAgrees(theirs[at], token, comparison))
  );
}

function scalarTokens(value: string | number | boolean | null): Token[] {
  return typeof value === 'number' ? [{ number: value, unit: '', scale: 1 }] : tokensOf(String(value ?? ''));
}

function tokenAgrees(
  given: Token | undefined,
  wanted: Token,
  { absolute = 0, relative = 0, errors }: Comparison,
) {
  if (typeof given !== 'object' || typeof wanted !== 'object') return given === wanted;
  if (given.unit !== wanted.unit) return false;
  const error = Math.abs((given.number * given.scale) / wanted.scale - wanted.number);
  errors.push(error);
  const size = Math.abs(wanted.number);
  const allowed = Math.max(absolute, relative * size);
  return error <= allowed + 2 * Number.EPSILON * (size + allowed);
}
