// The child process that reads a Parquet file from its input. It prints a JSON list of the columns, and one for each row.
import { isUtf8 } from 'node:buffer';
import { arrayBuffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import {
  type Compressors,
  parquetMetadata,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import type { SubColumnData } from 'hyparquet/src/types.js';
import { compressors as codecs } from 'hyparquet-compressors';
import { isObject, type Json } from '../../../core/json.ts';
import { DAY, dayOf } from '../../../core/time.ts';
import { imageTypeOf } from '../../cases/image-shelf.ts';
import { MOST_BYTES, MOST_VALUES, TOO_LARGE } from './limits.ts';
import { sizeOfPages } from './size-of-pages.ts';
import { holdsTimes, withClockTimes } from './times-of-day.ts';
import { type Allowance, startWatchdog } from './watchdog.ts';

const CHUNK_LENGTH = 2 ** 16;
const LONG_TEXT = 100;
const STEP_BYTES = 2 ** 28;

const compressors: Compressors = {
  ...codecs,
  GZIP: (page, length) => gunzipSync(page, { maxOutputLength: length || 1 }),
  BROTLI: (page, length) => brotliDecompressSync(page, { maxOutputLength: length || 1 }),
};
const parsers = { dateFromDays: (days: number) => dayOf(new Date(days * DAY).toISOString()) };

/** One long text in a dictionary may stand in every row, so the footer cannot tell how much text there is. */
let room = MOST_BYTES;
/** The rows that share such an entry share its text too. */
const longTexts = new Map<Uint8Array, string>();

const file = await arrayBuffer(process.stdin);
const allow = await startWatchdog(allowanceFor(file.byteLength, 0));
const metadata = parquetMetadata(file);
const { bytes, values, largestPage } = sizeOfPages(file, metadata);
if (bytes > MOST_BYTES || values > MOST_VALUES) process.exit(TOO_LARGE);
// Texts that are stored without the start that they share may be far longer than their pages.
const sharesStarts = metadata.row_groups.some(({ columns }) =>
  columns.some(({ meta_data: chunk }) => chunk?.encodings.includes('DELTA_BYTE_ARRAY')),
);
const whole = allowanceFor(file.byteLength + (sharesStarts ? MOST_BYTES : bytes), values);
let cellsLeft = metadata.row_groups.reduce(
  (sum, group) => sum + Number(group.num_rows) * group.columns.length,
  0,
);
allow(oneStepOf(whole));

const trees = parquetSchema(metadata).children;
const names = trees.map(({ element }) => element.name);
const singles = trees.map(holdsFloats);
const timed = trees.map((tree) => (holdsTimes(tree) ? tree : undefined));
const records = await parquetReadObjects({ file, metadata, compressors, parsers, onPage, utf8: false });
const rows = records.map((record) =>
  names.map((name, at) => withClockTimes(toJson(record[name], singles[at] === true), timed[at])),
);
const textLength = MOST_BYTES - room;
allow(allowanceFor(file.byteLength + bytes + textLength, values));
await pipeline(chunksOf([names, ...rows]), process.stdout);

/** Several times what an honest file of this size takes. */
function allowanceFor(bytes: number, values: number): Allowance {
  return {
    bytes: Math.min(2 ** 32, 2 ** 28 + 8 * bytes + 600 * values),
    cpuSeconds: 4 + bytes / 2e6 + values / 2e4,
  };
}

/** Until the last page is decoded, the stated size is only a claim. So each page is given room for the next alone. */
function onPage({ rowStart, rowEnd }: SubColumnData): void {
  cellsLeft -= rowEnd - rowStart;
  allow(cellsLeft > 0 ? oneStepOf(whole) : whole);
}

/** DuckDB's pages reach 100 MB, and fastparquet's a whole column. Each is unpacked, copied, and doubled as text. */
function oneStepOf({ bytes, cpuSeconds }: Allowance): Allowance {
  const step = STEP_BYTES + 4 * (file.byteLength + largestPage);
  return { bytes: Math.min(bytes, process.memoryUsage.rss() + step), cpuSeconds };
}

function holdsFloats({ element, children }: SchemaTree): boolean {
  return element.type === 'FLOAT' || children.some(holdsFloats);
}

/** `single` says that numbers may have 32 bits, in which 0.1 reads as 0.10000000149. */
function toJson(value: unknown, single: boolean): Json {
  if (typeof value === 'string' || value instanceof Uint8Array) room -= value.length;
  if (room < 0) process.exit(TOO_LARGE);
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return numberOf(value, single);
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) {
    const text = longTexts.get(value) ?? textOf(value);
    if (text.length > LONG_TEXT) longTexts.set(value, text);
    return text;
  }
  if (Array.isArray(value)) return value.map((item) => toJson(item, single));
  if (!isObject(value)) return null;
  // How Hugging Face data sets hold an image.
  if (Object.keys(value).sort().join() === 'bytes,path') return toJson(value.bytes ?? value.path, single);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toJson(item, single)]));
}

function numberOf(value: number, single: boolean): Json {
  if (Number.isNaN(value)) return null;
  if (!Number.isFinite(value)) return String(value);
  const short = single ? Number(value.toPrecision(7)) : value;
  return Math.fround(short) === value ? short : value;
}

function textOf(raw: Uint8Array): string {
  const bytes = Buffer.from(raw.buffer, raw.byteOffset, raw.length);
  const type = imageTypeOf(bytes) ?? (isUtf8(bytes) ? undefined : 'application/octet-stream');
  return type ? `data:${type};base64,${bytes.toString('base64')}` : bytes.toString();
}

function* chunksOf(lines: Json[]): Iterable<string> {
  let chunk = '';
  for (const line of lines) {
    chunk += `${JSON.stringify(line)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
