import { extname } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { decodeText, readBytes, readText } from '../read-text.ts';
import { parseJsonRecords, parseYamlRecords } from './parse-records.ts';
import type { Table } from './table.ts';

export interface TableOptions {
  /** Names that the header is likely to hold. They tell it from titles above it, and its sheet from others. */
  landmarks: readonly string[];
  sheet?: string;
  /** The content of a file that was uploaded, and so is not on disk. */
  bytes?: Uint8Array;
}

/** Reads a file of rows or records, in the format that its extension names. */
export async function readTable(file: string, { landmarks, sheet, bytes }: TableOptions): Promise<Table> {
  const extension = extname(file).toLowerCase();
  if (extension === '.xlsx' || extension === '.xlsm') {
    const { parseWorkbook } = await import('./parse-workbook.ts');
    return parseWorkbook(bytes ?? (await readBytes(file)), file, landmarks, sheet);
  }
  if (sheet !== undefined) {
    throw new UsageError('Only a workbook has sheets.', { place: file, remedy: 'Remove "sheet".' });
  }
  if (extension === '.parquet') {
    const { parseParquet } = await import('./parquet/parse-parquet.ts');
    return parseParquet(bytes ?? (await readBytes(file)), file);
  }
  const text = async () => (bytes ? decodeText(bytes, file) : readText(file));
  switch (extension) {
    case '.csv':
    case '.tsv':
    case '.txt': {
      const { parseDelimited } = await import('./parse-delimited.ts');
      return parseDelimited(await text(), file, landmarks, extension === '.csv' ? ',' : '\t');
    }
    case '.json':
    case '.jsonl':
    case '.ndjson':
      return parseJsonRecords(await text(), file);
    case '.yaml':
    case '.yml':
      return parseYamlRecords(await text(), file);
    default:
      throw new UsageError('This kind of file cannot be read.', {
        place: file,
        remedy: 'Save it as .csv, .tsv, .xlsx, .json, .jsonl, .yaml or .parquet.',
      });
  }
}
