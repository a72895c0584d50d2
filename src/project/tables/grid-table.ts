import { segmentName } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import { count } from '../../core/words.ts';
import {
  isBlank,
  MOST_COLUMNS,
  placeOf,
  type Row,
  repeatedColumn,
  type Table,
  tooManyColumns,
} from './table.ts';

/** A sheet's cells as they lie, titles and empty rows included. */
export type Grid = string[][];

/** How far below the first filled row a header is looked for. */
const HEADER_SEARCH_ROWS = 50;

export function filledCells(row: readonly string[] = []): number {
  return row.filter((cell) => !isBlank(cell)).length;
}

/** The index of the row that holds one of the `landmarks` as a header; -1 if none does. */
export function findHeader(grid: Grid, landmarks: readonly string[]): number {
  const wanted = new Set(landmarks.map(segmentName));
  let header = { index: -1, found: 0 };
  let widest = 0;
  for (const [index, row] of topRows(grid)) {
    const found = new Set(row.map(segmentName).filter((name) => wanted.has(name))).size;
    const width = filledCells(row);
    // A title or a case may also say "input", but a header is wider than the titles above it.
    const standsOut = found > 1 || width > widest || widest === 1;
    const outranks = found > header.found || (found > 0 && widest === 1 && width > 1);
    if (standsOut && outranks) header = { index, found };
    if (header.found > 1) break;
    widest = Math.max(widest, width);
  }
  return header.index;
}

/** The first row that is too wide for a title. */
export function guessHeader(grid: Grid): number {
  const rows = topRows(grid);
  const widths = rows.map(([, row]) => filledCells(row)).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length / 2)] ?? 0;
  return rows.find(([, row]) => filledCells(row) > usual / 2)?.[0] ?? -1;
}

export function headerIndex(grid: Grid, landmarks: readonly string[]): number {
  const found = findHeader(grid, landmarks);
  return found >= 0 ? found : guessHeader(grid);
}

function topRows(grid: Grid): [number, string[]][] {
  const rows: [number, string[]][] = [];
  for (const [index, row] of grid.entries()) {
    if (!row.every(isBlank) && rows.push([index, row]) === HEADER_SEARCH_ROWS) break;
  }
  return rows;
}

/** With `delimited`, a row's length is evidence: one that differs from the header's has cells out of place. */
export function gridTable(name: string, grid: Grid, landmarks: readonly string[], delimited: boolean): Table {
  const start = headerIndex(grid, landmarks);
  const header = (grid[start] ?? []).map((cell) => cell.trim());
  const named = header.findLastIndex((cell) => cell !== '') + 1;
  const table: Table = { name, unit: 'row', columns: [], rows: [] };
  checkAboveHeader(table, grid, start);

  for (const [index, cells] of grid.entries()) {
    if (index <= start || cells.every(isBlank)) continue;
    // Files that were joined end to end repeat their header.
    if (named > 1 && header.every((title, column) => title === cells[column]?.trim())) continue;
    const row = { number: index + 1, cells };
    if (delimited) checkLength(table, row, named);
    table.rows.push(row);
  }
  return nameColumns(table, delimited ? header.slice(0, named) : header);
}

/** Sorting a sheet can move its header down among the rows, and those above it would pass for titles. */
function checkAboveHeader(table: Table, grid: Grid, start: number): void {
  const full = Math.min(filledCells(grid[start]), Math.max(3, filledCells(grid[start + 1])));
  const above = grid[start - 1] ?? [];
  // The commas of a typed title are followed by spaces.
  if (full < 2 || filledCells(above.filter((cell) => !cell.startsWith(' '))) < full) return;
  throw new UsageError('This is the header, but the row above it looks like data.', {
    place: placeOf(table, { number: start + 1 }),
    remedy: 'Move the header to the top. If that row is a title, put an empty row below it.',
  });
}

function checkLength(table: Table, row: Row, expected: number): void {
  const { cells } = row;
  if (cells.length === expected || (cells.length > expected && cells.slice(expected).every(isBlank))) return;
  throw new UsageError(
    `It has ${count(cells.length, 'cell')}, but the header names ${count(expected, 'column')}.`,
    {
      place: placeOf(table, row),
      remedy:
        'Give every row one cell for each column, and put double quotes around text that holds the separator or a line break.',
    },
  );
}

/** Drops empty columns without a header, and names the other ones without a header by their position. */
function nameColumns(table: Table, header: string[]): Table {
  if (header.filter(Boolean).length > MOST_COLUMNS) throw tooManyColumns(table.name);
  const kept = [...header.keys()].filter(
    (index) => header[index] || table.rows.some(({ cells }) => !isBlank(cells[index])),
  );
  const columns = kept.map((index) => header[index] || `column ${index + 1}`);
  const seen = new Map<string, string>();
  for (const column of columns) {
    const earlier = seen.get(segmentName(column));
    if (earlier !== undefined) throw repeatedColumn(table.name, earlier, column);
    seen.set(segmentName(column), column);
  }
  if (kept.length < header.length) {
    for (const row of table.rows) row.cells = kept.map((index) => row.cells[index]);
  }
  return { ...table, columns };
}
