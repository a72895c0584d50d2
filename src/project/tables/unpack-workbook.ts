import { posix } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { UsageError } from '../../core/errors.ts';
import { count } from '../../core/words.ts';
import { formatNumbers, numberFormats } from './format-numbers.ts';
import { attribute, tags } from './tags.ts';

const MOST_UNPACKED_MEGABYTES = 250;
const MOST_CELLS = 20_000_000;

export interface UnpackedWorkbook {
  /** An archive that is safe to hand to the reader. */
  archive: Uint8Array;
  /** For each sheet, in the workbook's order. */
  merges: Merge[][];
}

/** Cells of one column that are merged, as indexes. */
export interface Merge {
  column: number;
  firstRow: number;
  lastRow: number;
}

/** Does what the reader does not: bounds the size, keeps error cells such as #N/A, formats numbers, and finds merged cells. */
export function unpackWorkbook(bytes: Uint8Array, file: string): UnpackedWorkbook {
  const parts = unpack(bytes, file);
  const merges: Merge[][] = [];
  const formats = numberFormats(markup(parts['xl/styles.xml']));
  let cells = 0;
  for (const path of sheetPaths(parts)) {
    const xml = markup(parts[path]);
    cells += extent(xml);
    if (cells > MOST_CELLS) throw tooLarge(file, `Its sheets span more than ${count(MOST_CELLS, 'cell')}.`);
    const withErrors = xml.replace(/(<(?:\w+:)?c\s[^<>]*\bt=)"e"/g, '$1"str"');
    parts[path] = Buffer.from(formatNumbers(withErrors, formats), 'latin1');
    merges.push(mergesIn(xml));
  }
  return { archive: zipSync(parts, { level: 0 }), merges };
}

/** Latin-1 leaves every byte as it is, and the markup that matters here is ASCII. */
function markup(part: Uint8Array = new Uint8Array()): string {
  return Buffer.from(part.buffer, part.byteOffset, part.length).toString('latin1');
}

function sheetPaths(parts: Record<string, Uint8Array>): string[] {
  const targets = new Map(
    tags(markup(parts['xl/_rels/workbook.xml.rels']), 'Relationship').map((tag) => [
      attribute(tag, 'Id'),
      attribute(tag, 'Target'),
    ]),
  );
  return tags(markup(parts['xl/workbook.xml']), 'sheet').map((tag) =>
    posix.resolve('/xl', targets.get(attribute(tag, 'id')) ?? '').slice(1),
  );
}

function mergesIn(xml: string): Merge[] {
  const ranges = xml.matchAll(/mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g);
  return Array.from(ranges, ([, letters = '', first, last]) => ({
    column: columnNumber(letters) - 1,
    firstRow: Number(first) - 1,
    lastRow: Number(last) - 1,
  }));
}

function unpack(bytes: Uint8Array, file: string): Record<string, Uint8Array> {
  let total = 0;
  // No part is unpacked beyond the size that it declares.
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total <= MOST_UNPACKED_MEGABYTES * 2 ** 20) return true;
      throw tooLarge(file, `It unpacks to more than the limit of ${MOST_UNPACKED_MEGABYTES} MB.`);
    },
  });
}

/** The reader fills in every cell up to the last row, and the last column that holds a value. */
function extent(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = '', row, empty] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["'][^<>/]*(\/?)>/g)) {
    rows = Math.max(rows, Number(row));
    if (!empty) columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}

function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

function tooLarge(file: string, problem: string): UsageError {
  return new UsageError(problem, {
    place: file,
    remedy: 'Delete the sheets, rows and columns that are not needed, or save the sheet as CSV.',
  });
}
