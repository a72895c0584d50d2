import Papa from 'papaparse';
import { UsageError } from '../../core/errors.ts';
import { filledCells, findHeader, type Grid, gridTable, guessHeader, headerIndex } from './grid-table.ts';
import type { Table } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_CHARACTERS = 64 * 1024;
const QUOTED_CELL = '"[^"]*(?:""[^"]*)*" *';
/** Excel's way to declare a file's separator. It does not count as a row. */
const DECLARED_DELIMITER = /^"?sep=([,;\t|])"?[,;\t]*\n/i;

/** `usual` is the separator that the file's name suggests. */
export function parseDelimited(
  source: string,
  name: string,
  landmarks: readonly string[],
  usual = ',',
): Table {
  // One kind of line break, or a checkout on Windows would change every case of several lines.
  const unified = source.replace(/\r\n?/g, '\n');
  const [declaration = '', declared] = DECLARED_DELIMITER.exec(unified) ?? [];
  const text = unified.slice(declaration.length);
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const delimiter = declared ?? detectDelimiter(sample, landmarks, usual);
  const padded = isPadded(split(sample, delimiter).data, landmarks);
  const { data, errors } = withinStack(name, () => split(padded ? unpad(text, delimiter) : text, delimiter));
  const [error] = errors;
  if (error) {
    throw new UsageError('A cell opens with a double quote that is not closed at the end of the cell.', {
      place: `${name}, row ${(error.row ?? 0) + 1}`,
      remedy: 'Put double quotes around the whole cell, and write each one inside it twice ("").',
    });
  }
  return gridTable(name, data, landmarks, true);
}

/** `QUOTED_CELL` takes room on the stack for each doubled quote. */
function withinStack<Value>(place: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new UsageError('One cell holds millions of double quotes.', {
      place,
      remedy: 'Look for a quote that is never closed, or save the cases as JSON lines.',
    });
  }
}

/** Judged by the header alone, since prose is full of commas and semicolons. */
function detectDelimiter(sample: string, landmarks: readonly string[], usual: string): string {
  const trials = [...new Set([usual, ...DELIMITERS])].map((delimiter) => ({
    delimiter,
    grid: split(sample, delimiter).data,
  }));
  const widest = (locate: (grid: Grid) => number) =>
    trials
      .map(({ delimiter, grid }) => ({ delimiter, width: filledCells(grid[locate(grid)]) }))
      .filter(({ width }) => width > 0)
      .sort((a, b) => b.width - a.width)[0]?.delimiter;
  return widest((grid) => findHeader(grid, landmarks)) ?? widest(guessHeader) ?? usual;
}

/** Whether the header was typed as `id, input`, so that a space after a separator is not part of a cell. */
function isPadded(grid: Grid, landmarks: readonly string[]): boolean {
  const titles = grid[headerIndex(grid, landmarks)]?.slice(1).filter(Boolean) ?? [];
  return titles.length > 0 && titles.every((title) => title.startsWith(' '));
}

function unpad(text: string, delimiter: string): string {
  const cellStart = new RegExp(`(^|[${delimiter}\\n]) *(${QUOTED_CELL})?`, 'g');
  return text.replace(cellStart, '$1$2');
}

function split(text: string, delimiter: string): Papa.ParseResult<string[]> {
  const parse = (input: string) => Papa.parse<string[]>(input, { delimiter, newline: '\n' });
  const parsed = parse(text);
  return parsed.errors.length === 0 ? parsed : parse(quoteBareQuotations(text, delimiter));
}

/** Quotes cells such as `"Stop" she said`, which only start like a quoted cell. */
function quoteBareQuotations(text: string, delimiter: string): string {
  const edge = `[${delimiter}\\n]`;
  const plain = `[^"${delimiter}\\n]`;
  const bare = `(?:"${plain}*(?<=[^\\s"])"${plain}*)+`;
  const cell = new RegExp(`(?<=^|${edge})(?:${QUOTED_CELL}|(${bare}))(?=${edge}|$)`, 'g');
  return text.replace(cell, (whole, quotation) => (quotation ? `"${whole.replaceAll('"', '""')}"` : whole));
}
