import { paint, printable, type Style, terminalWidth } from '../terminal.ts';

export type TableCell = string | { text: string; style?: Style };

const GAP = 3;
const textOf = (cell: TableCell = '') =>
  printable(typeof cell === 'string' ? cell : cell.text).replace(/\s/g, ' ');

/** In a cell that has no value. */
export const NONE = '–';

/** The first row is the header. Columns that do not fit continue below, under the first column again. */
export function table(rows: TableCell[][]): string {
  const widths = (rows[0] ?? []).map(
    (_, column) => rows.reduce((most, row) => Math.max(most, textOf(row[column]).length), 0) + GAP,
  );
  const blocks: number[][] = [];
  let room = 0;
  for (const [column, width] of widths.entries()) {
    if (column === 0) continue;
    if (width > room) {
      blocks.push([0]);
      room = terminalWidth() - (widths[0] ?? 0);
    }
    blocks.at(-1)?.push(column);
    room -= width;
  }

  const line = (row: TableCell[], columns: number[], isHeader: boolean) =>
    columns
      .map((column) => {
        const cell = row[column];
        const style = isHeader ? 'dim' : typeof cell === 'object' ? cell.style : undefined;
        return paint(style, textOf(cell)) + ' '.repeat((widths[column] ?? 0) - textOf(cell).length);
      })
      .join('')
      .trimEnd();
  return blocks
    .map((columns) => rows.map((row, index) => `  ${line(row, columns, index === 0)}`).join('\n'))
    .join('\n\n');
}
