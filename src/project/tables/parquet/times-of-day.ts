import type { SchemaTree } from 'hyparquet';
import { isObject, type Json } from '../../../core/json.ts';
import { DAY } from '../../../core/time.ts';

const IN_A_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

export function holdsTimes(tree: SchemaTree): boolean {
  return unitOf(tree) !== undefined || tree.children.some(holdsTimes);
}

/** The reader leaves a time of day as a count since midnight, in which 08:30 is 30600000000. */
export function withClockTimes(value: Json, outer: SchemaTree | undefined): Json {
  if (!outer) return value;
  const tree = itemOf(outer);
  if (Array.isArray(value)) return value.map((item) => withClockTimes(item, tree));
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withClockTimes(item, fieldOf(tree, key))]),
    );
  const unit = unitOf(tree);
  if (!unit || typeof value !== 'number') return value;
  const sinceMidnight = value / IN_A_MILLISECOND[unit];
  // Databases allow the day's end as a time, which a date would turn into its start.
  if (sinceMidnight === DAY) return '24:00:00';
  return new Date(sinceMidnight).toISOString().slice(11, -1).replace('.000', '');
}

function unitOf({ element }: SchemaTree): keyof typeof IN_A_MILLISECOND | undefined {
  if (element.logical_type?.type === 'TIME') return element.logical_type.unit;
  if (element.converted_type === 'TIME_MILLIS') return 'MILLIS';
  return element.converted_type === 'TIME_MICROS' ? 'MICROS' : undefined;
}

/** A list wraps its item in a repeated group. */
function itemOf(tree: SchemaTree): SchemaTree {
  const [repeated] = tree.children;
  if (tree.element.converted_type !== 'LIST' || !repeated) return tree;
  const [only, another] = repeated.children;
  return itemOf(only && !another ? only : repeated);
}

function fieldOf({ element, children }: SchemaTree, key: string): SchemaTree | undefined {
  if (element.converted_type === 'MAP') return children[0]?.children[1];
  return children.find((child) => child.element.name === key);
}
