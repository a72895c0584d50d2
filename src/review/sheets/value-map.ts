import { segmentName } from '../../core/case.ts';
import { asText, type Json, type JsonObject } from '../../core/json.ts';
import { type SegmentFilter, segmentMatcher } from '../../core/segment-filter.ts';
import { type Row, requireColumn, type Table } from '../../project/tables/table.ts';

/** Reads each of `values` as `label`, in the rows that match `where`. An empty label means no rating. */
export interface ValueRule {
  values: string[];
  label: string;
  where?: SegmentFilter;
}

/** The label that the rules give a `spelling`, if any. */
export type ValueMap = (value: string, segments: JsonObject) => string | undefined;

const NUMBER = /^[+-]?\d+(?:\.\d+)?$/;

/** One spelling for `Pass` and `PASS `, and for `1` and `1.0`. A blank cell's is empty. */
export function spelling(cell: Json | undefined): string {
  const text = asText(cell ?? '')
    .normalize('NFKC')
    .trim()
    .replace(/\s+/g, ' ')
    .toLowerCase();
  return NUMBER.test(text) ? String(Number(text)) : text;
}

/** A rule with a condition goes before one without, and otherwise the first that fits wins. */
export function valueMap(rules: readonly ValueRule[]): ValueMap {
  const ordered = rules
    .toSorted((a, b) => Number(!a.where) - Number(!b.where))
    .map(({ values, label, where = {} }) => ({
      values: new Set(values.map(spelling)),
      label: spelling(label),
      matches: segmentMatcher(where),
    }));
  return (value, segments) =>
    ordered.find(({ values, matches }) => values.has(value) && matches({ segments }))?.label;
}

/** The segments that the rules depend on. */
export function segmentsNamedBy(rules: readonly ValueRule[]): string[] {
  return [...new Set(rules.flatMap(({ where = {} }) => Object.keys(where)))];
}

/** Reads these columns of a row as its segments. */
export function rowSegments(table: Table, names: readonly string[]): (row: Row) => JsonObject {
  const columns = names.map((name) => [segmentName(name), requireColumn(table, name)] as const);
  return ({ cells }) => Object.fromEntries(columns.map(([name, column]) => [name, cells[column] ?? '']));
}
