import readXlsxFile, { type CellValue } from 'read-excel-file/universal';
import { segmentName } from '../../core/case.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { didYouMean, listOf } from '../../core/words.ts';
import { findHeader, type Grid, gridTable, guessHeader } from './grid-table.ts';
import { isBlank, type Table } from './table.ts';
import { type Merge, unpackWorkbook } from './unpack-workbook.ts';

interface Sheet {
  name: string;
  grid: Grid;
}

export async function parseWorkbook(
  bytes: Uint8Array,
  file: string,
  landmarks: readonly string[],
  sheet: string | undefined,
): Promise<Table> {
  const sheets = await readSheets(bytes, file);
  const { name, grid } =
    sheet === undefined ? onlySheet(sheets, file, landmarks) : namedSheet(sheets, file, sheet);
  return gridTable(`${file}, sheet "${name}"`, grid, landmarks, false);
}

async function readSheets(bytes: Uint8Array, file: string): Promise<Sheet[]> {
  try {
    const { archive, merges } = unpackWorkbook(bytes, file);
    const sheets = await readXlsxFile(archive, { trim: false });
    return sheets.map(({ sheet, data = [] }, index) => {
      const grid = data.map((row) => row.map(cellText));
      for (const merge of merges[index] ?? []) fillDown(grid, merge);
      return { name: sheet, grid };
    });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`It cannot be read as a workbook (${messageOf(error)}).`, {
      place: file,
      remedy: 'Save it again as an Excel workbook (.xlsx), without a password.',
    });
  }
}

/** A merged cell, such as a category beside several cases, is stored in its first row alone. */
function fillDown(grid: Grid, { column, firstRow, lastRow }: Merge): void {
  const value = grid[firstRow]?.[column];
  if (!value) return;
  for (const row of grid.slice(firstRow + 1, lastRow + 1)) {
    if (!row.every(isBlank)) row[column] = value;
  }
}

function namedSheet(sheets: Sheet[], file: string, wanted: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => segmentName(name) === segmentName(wanted));
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => name);
  throw new UsageError(`There is no sheet "${wanted}".`, { place: file, remedy: didYouMean(wanted, names) });
}

/** Sheets of instructions or notes are passed over, but never a second sheet of rows. */
function onlySheet(sheets: Sheet[], file: string, landmarks: readonly string[]): Sheet {
  const headed = sheets.filter(({ grid }) => findHeader(grid, landmarks) >= 0);
  const candidates = headed.length > 0 ? headed : sheets.filter(({ grid }) => guessHeader(grid) >= 0);
  if (candidates.length <= 1) return candidates[0] ?? { name: sheets[0]?.name ?? '', grid: [] };
  throw new UsageError(
    `Several sheets could be meant: ${listOf(candidates.map(({ name }) => `"${name}"`))}.`,
    {
      place: file,
      remedy: 'Choose one with "sheet", or save it as a file of its own.',
    },
  );
}

/** What the cell would be in a CSV file: Excel keeps 15 digits, and dates are written as in ISO 8601. */
function cellText(cell: CellValue | null): string {
  if (cell === null) return '';
  if (cell instanceof Date) return dateText(cell);
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (typeof cell === 'number') return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  return String(cell).replace(/\r\n?/g, '\n');
}

function dateText(date: Date): string {
  const written = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString();
  const [day, time] = [written.slice(0, 10), written.slice(11, 19)];
  // A time without a date is stored as a fraction of the calendar's day zero.
  if (day === '1899-12-30') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}
