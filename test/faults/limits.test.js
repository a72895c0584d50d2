import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { FILES } from '../../bench/limits/oversize-input.ts';
import { parseJson } from '../../src/core/parse-json.ts';
import { segmentMatcher } from '../../src/core/segment-filter.ts';
import { jsonObjectsIn } from '../../src/grading/checks/json-objects-in.ts';
import { compilePattern } from '../../src/grading/checks/pattern.ts';
import { renderText } from '../../src/importing/promptfoo/render.ts';
import { readBytes } from '../../src/project/read-text.ts';
import { readTable } from '../../src/project/tables/read-table.ts';
import { createProject } from '../support/project.js';

test.each([
  'YAML of 30 MB',
  'merges that multiply',
  '9,000 aliases of 1 MB',
  'a Parquet page that hides 2 GB of gzip',
  'a Parquet page that hides 2 GB of zstd',
  'a Parquet page with a forged count',
  'a Parquet footer with forged counts',
  'a Parquet footer that claims 19.9 million rows',
  'a Parquet footer that claims 499 MB, over 1 GB of zstd',
  'a Parquet page that claims 100 MB, over 1 GB of zstd',
  'a Parquet footer of 60 MB',
])('%s is refused', async (what) => {
  const { name, content, refusal } = FILES[what];
  await expect(readTable(name, { landmarks: [], bytes: Buffer.from(content()) })).rejects.toThrow(refusal);
});

/** A frame with one block that is stored as it is. Node 20 cannot compress zstd. */
function zstdFrame(page) {
  const head = Buffer.from('28b52ffd0058000000', 'hex');
  head.writeUIntLE(page.length * 8 + 1, 6, 3);
  return Buffer.concat([head, page]);
}

test.each(['GZIP', 'BROTLI', 'ZSTD'])('an honest Parquet file in %s is read', async (codec) => {
  const compressors = { GZIP: gzipSync, BROTLI: brotliCompressSync, ZSTD: zstdFrame };
  const file = parquetWriteBuffer({ columnData: [{ name: 'input', data: ['a', 'b'] }], codec, compressors });
  const { rows } = await readTable('a.parquet', { landmarks: [], bytes: new Uint8Array(file) });
  expect(rows.map(({ cells }) => cells)).toEqual([['a'], ['b']]);
});

test('an honest Parquet file whose column is one page of 130 MB is read', async () => {
  const data = Array.from({ length: 130 }, (_, index) => `${index}’${'x'.repeat(2 ** 20)}`);
  const file = parquetWriteBuffer({
    columnData: [{ name: 'input', data, encoding: 'PLAIN' }],
    codec: 'GZIP',
    compressors: { GZIP: gzipSync },
    statistics: false,
    pageSize: 2 ** 30,
  });
  const { rows } = await readTable('a.parquet', { landmarks: [], bytes: new Uint8Array(file) });
  expect(rows.map(({ cells }, index) => cells[0] === data[index])).toEqual(data.map(() => true));
});

// Searching on from each opener would not end within the test's time limit.
test.each(['{{ a } ', '{% a % ', '{# a # ', '{{'])(
  'a template with a million of `%s` stays as it is',
  (open) => {
    const template = `${open.repeat(1e6)} }`;
    expect(renderText(`{{a}}${template}`, { a: 'x' }) === `x${template}`).toBe(true);
  },
);

test('a tag with a million spaces in it is read', () => {
  expect(renderText(`{% if not${' '.repeat(1e6)}a %}none{% endif %}`, {})).toBe('none');
});

test('bottomless JSON is not parsed, and brackets in a string are no nesting', () => {
  const brackets = '['.repeat(600_000) + ']'.repeat(600_000);
  expect(parseJson(`["\\\\",${brackets}]`)).toBeUndefined();
  expect(parseJson(JSON.stringify(['"', brackets]))).toHaveLength(2);
});

test('an object is found after a long string that never closes', () => {
  const cutOff = `{"note": "${'say \\"hi\\" '.repeat(90_000)}`;
  expect(jsonObjectsIn(`${cutOff}\n{"dose": "}"}`)).toEqual([{ dose: '}' }]);
});

test('a pipe is read up to the limit on a file', async () => {
  const pipe = createProject().path('pipe');
  execFileSync('mkfifo', [pipe]);
  const through = async (size) => {
    const writing = writeFile(pipe, Buffer.alloc(size)).catch(() => {});
    return readBytes(pipe, 1).finally(() => writing);
  };
  expect(await through(2 ** 20)).toHaveLength(2 ** 20);
  await expect(through(2 ** 21)).rejects.toThrow('limit of 1 MB');
});

test('neither a back-reference nor many wildcards can stall a run', () => {
  const text = 'a'.repeat(30_000);
  expect(() => compilePattern('(.*)\\1\\d', { place: 'rubric', spec: {} })(text)).toThrow(
    'stopped after 1 s',
  );
  const matches = (pattern, note) => segmentMatcher({ note: [pattern] })({ segments: { note } });
  expect([matches('*a*a*a*a*b', text), matches('a*A*a', 'aaa'), matches('a*a*a', 'aa')]).toEqual([
    false,
    true,
    false,
  ]);
});
