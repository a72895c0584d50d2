import { type ExecFileException, execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { UsageError } from '../../../core/errors.ts';
import type { Json } from '../../../core/json.ts';
import { childEnvironment } from '../../database-url.ts';
import { type NumberedRecord, recordTable } from '../parse-records.ts';
import { requireJson } from '../require-json.ts';
import type { Table } from '../table.ts';
import { MOST_BYTES, MOST_FOOTER_BYTES, TOO_LARGE } from './limits.ts';

/**
 * The decoder trusts every count in a file, down to each run within a page, and a process cannot catch its own
 * running out of memory. So another process decodes.
 */
export async function parseParquet(bytes: Uint8Array, name: string): Promise<Table> {
  refuseLongFooter(bytes, name);
  return recordTable(name, 'item', recordsIn(await decoded(bytes, name), name));
}

/** A file ends with its footer's length and `PAR1`. */
function refuseLongFooter(bytes: Uint8Array, place: string): void {
  const tail = Buffer.from(bytes.subarray(-8));
  if (tail.toString('latin1', 4) === 'PAR1' && tail.readUInt32LE() > MOST_FOOTER_BYTES)
    throw new UsageError('Its footer is over 16 MB, so it may be damaged.', {
      place,
      remedy: 'Export it again with larger row groups, or save it as JSON lines.',
    });
}

function decoded(bytes: Uint8Array, place: string): Promise<Buffer> {
  const decoder = createRequire(import.meta.url).resolve('#parquet-decoder');
  const options = { env: childEnvironment(), encoding: 'buffer', maxBuffer: MOST_BYTES } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, [decoder], options, (error, stdout) =>
      error ? reject(failure(error, place)) : resolve(stdout),
    );
    child.stdin?.on('error', () => {}).end(bytes);
  });
}

/** What the decoder printed is left out, since it may quote a value. */
function failure({ code, signal }: ExecFileException, place: string): UsageError {
  if (code === TOO_LARGE || code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
    return new UsageError('Unpacked, it holds over 500 MB or 20 million values.', {
      place,
      remedy: 'Split it into smaller files, or leave out columns.',
    });
  }
  const problem = signal
    ? 'It takes far more memory or time than its stated size calls for, so it may be damaged.'
    : 'It is not a Parquet file, or it is damaged or encrypted.';
  return new UsageError(problem, { place, remedy: 'Export it again, or save it as JSON lines.' });
}

function* recordsIn(lines: Buffer, name: string): Iterable<NumberedRecord> {
  let columns: string[] = [];
  for (let start = 0, number = 0; start < lines.length; number++) {
    const end = lines.indexOf('\n', start);
    const cells = requireJson(lines.toString('utf8', start, end), `${name}, item ${number}`) as Json[];
    if (number === 0) columns = cells as string[];
    else yield [number, Object.fromEntries(columns.map((column, at) => [column, cells[at]]))];
    start = end + 1;
  }
}
