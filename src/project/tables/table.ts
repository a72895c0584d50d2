import { segmentName } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import { count, didYouMean, listOf } from '../../core/words.ts';

export const MOST_COLUMNS = 1000;
/** Long, of four words or more, or a sentence. In a file without a header, such a name is a patient's text. */
const PROSE = /.{41}|(?:\S+\s+){3}\S|\s.*[.?!]$/s;

export interface Row {
  /** Where a person finds it, counted from 1 in the table's `unit`. */
  number: number;
  /** In the order of the table's `columns`. */
  cells: (Json | undefined)[];
}

export interface Table {
  /** The file, sheet or command, for messages. */
  name: string;
  /** Only sheets have rows, and their cells are all text. Lines and items hold any JSON. */
  unit: 'row' | 'line' | 'item';
  /** No two have the same `segmentName`. */
  columns: string[];
  /** None is blank. */
  rows: Row[];
}

type Origin = Pick<Table, 'name' | 'unit'>;

/** `cases.csv, row 7`. */
export function placeOf({ name, unit }: Origin, { number }: Pick<Row, 'number'>): string {
  return `${name}, ${unit} ${number}`;
}

/** `rows 2, 7`. */
export function rowList({ unit }: Origin, numbers: readonly number[]): string {
  return `${unit}s ${listOf(numbers.map(String))}`;
}

export function isBlank(cell: Json | undefined): cell is undefined | null | '' {
  return cell === undefined || cell === null || (typeof cell === 'string' && cell.trim() === '');
}

/** The column's index, whatever its letter case and spacing; -1 if there is none. */
export function findColumn({ columns }: Table, name: string): number {
  return columns.map(segmentName).indexOf(segmentName(name));
}

/** For messages. A sheet whose first row holds prose may have no header, so none of that row is shown. */
export function columnChoices({ columns, unit }: Table): string[] {
  const names = columns.filter((name) => !PROSE.test(name));
  return unit === 'row' && names.length < columns.length ? [] : names;
}

export function requireColumn(table: Table, name: string): number {
  const index = findColumn(table, name);
  if (index >= 0) return index;
  const choices = columnChoices(table);
  throw new UsageError(`There is no column "${name}".`, {
    place: table.name,
    remedy: choices.length > 0 ? didYouMean(name, choices) : 'Check the column names in its first row.',
  });
}

export function tooManyColumns(place: string): UsageError {
  return new UsageError(`There are more than ${count(MOST_COLUMNS, 'column')}.`, {
    place,
    remedy: 'Remove the ones that are not needed.',
  });
}

export function repeatedColumn(place: string, first: string, second: string): UsageError {
  const which = PROSE.test(first) ? 'Two columns' : `The columns "${first}" and "${second}"`;
  return new UsageError(`${which} have the same name.`, {
    place,
    remedy: 'Rename or remove one of them.',
  });
}
