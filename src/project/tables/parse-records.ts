import { segmentName } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import { isObject, type Json } from '../../core/json.ts';
import { requireJson } from './require-json.ts';
import {
  isBlank,
  MOST_COLUMNS,
  placeOf,
  type Row,
  repeatedColumn,
  type Table,
  tooManyColumns,
} from './table.ts';

export type NumberedRecord = [number: number, record: unknown];

/** One JSON document or one object a line: people and programs save either under both extensions. */
export function parseJsonRecords(text: string, name: string): Table {
  const isLines = /^\s*\{[^\r\n]*\}[ \t]*[\r\n]/.test(text) || text.trim() === '';
  if (isLines && /\S[ \t]*[\r\n]\s*\S/.test(text)) return recordTable(name, 'line', jsonLines(text, name));
  return listTable(name, text.trim() === '' ? [] : requireJson(text, name));
}

export async function parseYamlRecords(text: string, name: string): Promise<Table> {
  const { parseYaml } = await import('../parse-yaml.ts');
  const { value, lineOf } = parseYaml(text, name);
  const path = Array.isArray(value) ? [] : ['cases'];
  const records = listIn(value ?? [], name).map(
    (record, index): NumberedRecord => [lineOf([...path, index]), record],
  );
  return recordTable(name, 'line', records);
}

function* jsonLines(text: string, name: string): Iterable<NumberedRecord> {
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (!isBlank(line)) yield [index + 1, requireJson(line, `${name}, line ${index + 1}`)];
  }
}

function listTable(name: string, document: Json): Table {
  const records = listIn(document, name).map((record, index): NumberedRecord => [index + 1, record]);
  return recordTable(name, 'item', records);
}

function listIn(document: unknown, name: string): unknown[] {
  if (Array.isArray(document)) return document;
  if (isObject(document)) return Array.isArray(document.cases) ? document.cases : [document];
  throw new UsageError('It holds no list.', {
    place: name,
    remedy: 'Write a list of objects, at the top or under the key "cases".',
  });
}

/** Every key of any record is a column. */
export function recordTable(name: string, unit: Table['unit'], records: Iterable<NumberedRecord>): Table {
  const table: Table = { name, unit, columns: [], rows: [] };
  const columnOf = columnFinder(table);
  for (const [number, record] of records) {
    if (record === null) continue;
    if (!isObject(record)) {
      throw new UsageError('This is not an object.', {
        place: placeOf(table, { number }),
        remedy: 'Name each value, as in {"input": "Hello"}.',
      });
    }
    const cells: Row['cells'] = new Array(table.columns.length);
    for (const key of Object.keys(record)) {
      const column = columnOf(key);
      if (cells[column] !== undefined) {
        const first = Object.keys(record).find((other) => columnOf(other) === column);
        throw repeatedColumn(placeOf(table, { number }), first ?? key, key);
      }
      cells[column] = record[key] as Json;
    }
    if (!cells.every(isBlank)) table.rows.push({ number, cells });
  }
  return table;
}

/** Finds a key's column, and adds it to the table if it is new. */
function columnFinder({ name, columns }: Table): (key: string) => number {
  const known = new Map<string, number>();
  return (key) => {
    const column = known.get(key) ?? known.get(segmentName(key)) ?? columns.push(key.trim()) - 1;
    if (column >= MOST_COLUMNS) throw tooManyColumns(name);
    if (!known.has(key)) known.set(key, column).set(segmentName(key), column);
    return column;
  };
}
