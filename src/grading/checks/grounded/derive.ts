import { UsageError } from '../../../core/errors.ts';
import { type Json, valueAt } from '../../../core/json.ts';
import { DAY } from '../../../core/time.ts';
import { didYouMean } from '../../../core/words.ts';
import { type DerivedSpec, SOURCE_PATH, type STATISTICS } from '../../../project/schema/check.ts';
import { structured } from '../structured.ts';

type Summary = Extract<DerivedSpec, { take: unknown }>;
type Formulas = Record<string, DerivedSpec>;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const sorted = (numbers: number[]) => numbers.sort((a, b) => a - b);
const numberOf = (value: Json | undefined) =>
  typeof value === 'number' || (typeof value === 'string' && value.trim() !== '')
    ? Number(value)
    : Number.NaN;
const numbersOf = (values: Json[]) => sorted(values.map(numberOf).filter(Number.isFinite));
/** The calendar day as written, whatever the time zone. */
const daysOf = (values: Json[]) =>
  sorted(
    values
      .map((value) => Date.parse(/^\d{4}-\d\d-\d\d/.exec(String(value))?.[0] ?? '') / DAY)
      .filter(Number.isFinite),
  );
const at = (numbers: number[], index: number) => numbers.at(index) ?? Number.NaN;

const TAKE: Record<(typeof STATISTICS)[number], (values: Json[]) => number> = {
  mean: (values) => sum(numbersOf(values)) / numbersOf(values).length,
  median(values) {
    const numbers = numbersOf(values);
    return (at(numbers, (numbers.length - 1) >> 1) + at(numbers, numbers.length >> 1)) / 2;
  },
  min: (values) => at(numbersOf(values), 0),
  max: (values) => at(numbersOf(values), -1),
  sum: (values) => sum(numbersOf(values)),
  count: (values) => values.length,
  days: (values) => at(daysOf(values), -1) - at(daysOf(values), 0) + 1,
  distinctDays: (values) => new Set(daysOf(values)).size,
};

/** Every declared value that this case has, by name. */
export function derive(formulas: Formulas, root: Json): Map<string, number[]> {
  const derived = new Map<string, number[]>();
  const operand = (term: string | number) =>
    typeof term === 'number' ? term : (derived.get(term)?.[0] ?? numberOf(select(root, term)?.[0]?.value));
  for (const [name, formula] of Object.entries(formulas)) {
    const [a = 0, b = 0] = operandsOf(formula).map(operand);
    const values =
      'take' in formula ? summarise(formula, root) : ['difference' in formula ? a - b : (100 * a) / b];
    derived.set(name, values.filter(Number.isFinite));
  }
  return derived;
}

/** An operand must be a number, a path to one, or an earlier name that stands for one. */
export function checkFormulas(formulas: Formulas, place: string): void {
  const single: string[] = [];
  for (const [name, formula] of Object.entries(formulas)) {
    for (const term of operandsOf(formula)) {
      if (
        typeof term === 'number' ||
        single.includes(term) ||
        (SOURCE_PATH.test(term) && !term.includes('*'))
      )
        continue;
      const problem = `The derived value "${name}" uses "${term}", which is no path or earlier name for one number.`;
      throw new UsageError(problem, { place, remedy: didYouMean(term, single) });
    }
    if (!('take' in formula) || formula.take.length * formula.of.length === 1) single.push(name);
  }
}

function operandsOf(formula: DerivedSpec): (string | number)[] {
  if ('take' in formula) return [];
  return 'difference' in formula ? formula.difference : formula.percentage;
}

function summarise({ take, of, where = {}, first, last }: Summary, root: Json): number[] {
  return of.flatMap((path) => {
    const found = select(root, path);
    if (!found) return [];
    const values = found
      .filter(({ item }) => Object.entries(where).every(([key, test]) => holds(valueAt(item, key), test)))
      .map(({ value }) => value)
      .slice(0, first)
      .slice(last && -last);
    return take.map((statistic) => TAKE[statistic](values));
  });
}

function holds(value: Json | undefined, test: NonNullable<Summary['where']>[string]): boolean {
  if (typeof test !== 'object') return String(value) === String(test);
  return numberOf(value) >= (test.min ?? -Infinity) && numberOf(value) <= (test.max ?? Infinity);
}

/** A value, with the list item that it came from. */
interface Found {
  value: Json;
  item: Json;
}

/** Undefined where the path leads nowhere, so that a mistyped one is not taken for an empty list. */
function select(root: Json, path: string): Found[] | undefined {
  let found: Found[] = [{ value: root, item: root }];
  for (const step of path.split('.')) {
    if (found.length === 0) return found;
    const reached = found.map(({ value, item }) => follow(structured(value), step, item));
    if (reached.every((each) => each === undefined)) return undefined;
    found = reached.flatMap((each) => each ?? []);
  }
  return found
    .flatMap((each) =>
      Array.isArray(each.value) && !path.endsWith('*') ? (follow(each.value, '*', null) ?? []) : each,
    )
    .filter(({ value }) => value !== null);
}

function follow(value: Json, step: string, item: Json): Found[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (step === '*') return Object.values(value).map((each) => ({ value: each, item: each }));
  const next = valueAt(value, step);
  return next === undefined ? undefined : [{ value: next, item }];
}
