import { unzipSync, zipSync } from 'fflate';
import { UsageError } from '../../core/errors.ts';
import { count } from '../../core/words.ts';

const MOST_UNPACKED_MEGABYTES = 250;
const MOST_CELLS = 20_000_000;

/** Refuses a workbook that would not fit in memory, and keeps its error cells, which the reader takes for empty. */
export function prepareWorkbook(bytes: Uint8Array, file: string): Uint8Array {
  const parts = unpack(bytes, file);
  let cells = 0;
  for (const [path, part] of Object.entries(parts)) {
    // Latin-1 leaves every byte as it is, and the markup that matters here is ASCII.
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString('latin1');
    if (!xml.includes('sheetData')) continue;
    cells += extent(xml);
    if (cells > MOST_CELLS) throw tooLarge(file, `Its sheets span more than ${count(MOST_CELLS, 'cell')}.`);
    parts[path] = Buffer.from(xml.replace(/(<(?:\w+:)?c\s[^<>]*\bt=)"e"/g, '$1"str"'), 'latin1');
  }
  return zipSync(parts, { level: 0 });
}

function unpack(bytes: Uint8Array, file: string): Record<string, Uint8Array> {
  let size = 0;
  // No part is unpacked beyond the size that it declares.
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= MOST_UNPACKED_MEGABYTES * 2 ** 20) return true;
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
