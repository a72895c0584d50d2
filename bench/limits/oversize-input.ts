import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { ByteWriter, ParquetWriter, parquetWriteBuffer, schemaFromColumnData } from 'hyparquet-writer';

const MEGABYTE = 2 ** 20;
const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('');
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

/** A run of gzip members unpacks as one stream. */
const gzipBomb = (megabytes: number) =>
  Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(MEGABYTE, ' '))));

const parquet = (data: unknown[], options = {}) =>
  new Uint8Array(parquetWriteBuffer({ columnData: [{ name: 'input', data: data as string[] }], ...options }));

/** Each block says "this byte, 128 KiB times". */
function zstdBomb(megabytes: number): Buffer {
  const blocks = Array(megabytes * 8).fill(Buffer.from('02001078', 'hex'));
  return Buffer.concat([Buffer.from('28b52ffd0058', 'hex'), ...blocks, Buffer.from('010000', 'hex')]);
}

const parquetWithPage = (codec: string, page: Buffer, text = 'Hello') =>
  parquet([text], { codec, statistics: false, compressors: { [codec]: () => page } });

/** A page of dictionary indexes, whose one run claims a thousand million of them. */
function parquetWithEndlessRun(): Uint8Array {
  const run = Buffer.from('01feffffff0700', 'hex');
  const forged = (page: Uint8Array) => gzipSync(page[0] === 5 ? page : Buffer.concat([run], page.length));
  const data = Array.from({ length: 400 }, (_, at) => (at % 3 ? 'Hello' : 'Again'));
  return parquet(data, { codec: 'GZIP', compressors: { GZIP: forged } });
}

/** Lists within lists, each of which claims 30 million items. */
function parquetWithEndlessFooter(): Uint8Array {
  const footer = Buffer.from(`19${'f98087a70e'.repeat(50)}`, 'hex');
  return Buffer.concat([Buffer.from('PAR1'), footer, Buffer.of(footer.length, 0, 0, 0), Buffer.from('PAR1')]);
}

/** Its footer claims nearly the most that is allowed. */
function parquetNearLimits(rows: number, page?: Buffer): Uint8Array {
  const columnData = [{ name: 'input', data: ['Hello'] }];
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: schemaFromColumnData({ columnData }),
    ...(page && { codec: 'ZSTD', compressors: { ZSTD: () => page } }),
  });
  file.write({ columnData });
  for (const group of file.row_groups) {
    group.num_rows = BigInt(rows);
    const claims = { num_values: 19_900_000n, total_uncompressed_size: BigInt(499 * MEGABYTE) };
    Object.assign(group.columns[0]?.meta_data ?? {}, claims);
  }
  file.finish();
  return writer.getBytes();
}

/** A list of 60 million empty structures. */
function parquetWithLongFooter(): Uint8Array {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(60_000_007);
  const footer = [Buffer.from('19fc808ece1c', 'hex'), Buffer.alloc(60_000_001)];
  return Buffer.concat([Buffer.from('PAR1'), ...footer, length, Buffer.from('PAR1')]);
}

const workbookBomb = () =>
  zipSync({ 'xl/worksheets/sheet1.xml': new Uint8Array(260 * MEGABYTE) }, { level: 1 });

const promptfoo = (prompt: string, vars: unknown) =>
  JSON.stringify({
    prompts: [prompt],
    providers: ['echo'],
    tests: [{ vars, assert: [{ type: 'contains', value: prompt }] }],
  });
const hundred = Array.from({ length: 100 }, (_, index) => `${index}`);

/** `content` is a file's bytes, or the size of one that holds only zeros. */
export interface OversizeFile {
  name: string;
  content: () => string | Uint8Array | number;
  refusal: RegExp;
}

/** Each is given to `countersign import`. */
export const FILES: Record<string, OversizeFile> = {
  'a table of 2 GB': { name: 'a.csv', content: () => 2000 * MEGABYTE, refusal: /limit of 500 MB/ },
  'YAML of 30 MB': { name: 'a.yaml', content: () => '- input: a\n'.repeat(3e6), refusal: /limit of 20 MB/ },
  '100,000 columns': {
    name: 'a.csv',
    content: () => `input${times(1e5, (at) => `,c${at}`)}\na${',a'.repeat(1e5)}`,
    refusal: /1,?000 columns/,
  },
  'JSON of 25 million levels': { name: 'a.json', content: () => nested(25e6), refusal: /100 levels/ },
  'YAML of 2 million levels': { name: 'a.yaml', content: () => nested(2e6), refusal: /100 levels/ },
  'aliases that multiply': {
    name: 'a.yaml',
    content: () =>
      `a0: &a0 [x]\n${times(30, (at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}x]\n`)}`,
    refusal: /aliases/,
  },
  'merges that multiply': {
    name: 'a.yaml',
    content: () =>
      `a0: &a0 {x: 1}\n${times(30, (at) => `a${at + 1}: &a${at + 1} {<<: [${`*a${at}, `.repeat(9)}*a0]}\n`)}`,
    refusal: /aliases/,
  },
  '9,000 aliases of 1 MB': {
    name: 'a.yaml',
    content: () => `- input: &a ${'x'.repeat(MEGABYTE)}\n${'- input: *a\n'.repeat(9000)}`,
    refusal: /aliases/,
  },
  'a workbook that unpacks to 260 MB': { name: 'a.xlsx', content: workbookBomb, refusal: /limit of 250 MB/ },
  'Parquet with 1 MB in each of 1,000 rows': {
    name: 'a.parquet',
    content: () => parquet(Array(1000).fill('x'.repeat(MEGABYTE))),
    refusal: /over 500 MB/,
  },
  'a Parquet page that hides 2 GB of gzip': {
    name: 'a.parquet',
    content: () => parquetWithPage('GZIP', gzipBomb(2000)),
    refusal: /damaged/,
  },
  'a Parquet page that hides 2 GB of zstd': {
    name: 'a.parquet',
    content: () => parquetWithPage('ZSTD', zstdBomb(2000)),
    refusal: /damaged/,
  },
  'a Parquet page with a forged count': {
    name: 'a.parquet',
    content: parquetWithEndlessRun,
    refusal: /damaged/,
  },
  'a Parquet footer with forged counts': {
    name: 'a.parquet',
    content: parquetWithEndlessFooter,
    refusal: /damaged/,
  },
  'a Parquet footer that claims 19.9 million rows': {
    name: 'a.parquet',
    content: () => parquetNearLimits(19_900_000),
    refusal: /damaged/,
  },
  'a Parquet footer that claims 499 MB, over 1 GB of zstd': {
    name: 'a.parquet',
    content: () => parquetNearLimits(1, zstdBomb(1000)),
    refusal: /stated size/,
  },
  'a Parquet page that claims 100 MB, over 1 GB of zstd': {
    name: 'a.parquet',
    content: () => parquetWithPage('ZSTD', zstdBomb(1000), 'x'.repeat(100 * MEGABYTE)),
    refusal: /stated size/,
  },
  'a Parquet footer of 60 MB': { name: 'a.parquet', content: parquetWithLongFooter, refusal: /over 16 MB/ },
  'a bundle with a line of 2 GB': { name: 'a.bundle', content: () => gzipBomb(2000), refusal: /128 MiB/ },
  'a bundle of 10,000 levels': {
    name: 'a.bundle',
    content: () => gzipSync(`${nested(1e4)}\n`),
    refusal: /200 levels/,
  },
  'promptfoo variables with 100 million combinations': {
    name: 'promptfooconfig.json',
    content: () => promptfoo('{{a}}', { a: hundred, b: hundred, c: hundred, d: hundred }),
    refusal: /combinations/,
  },
  'a promptfoo template that loops 100 million times': {
    name: 'promptfooconfig.json',
    content: () =>
      promptfoo(`${'{% for x in a.b %}'.repeat(4)}x${'{% endfor %}'.repeat(4)}`, { a: { b: hundred } }),
    refusal: /grows past any use/,
  },
};

const checking = (check: unknown, reply: string) => ({
  'rubric.yaml': { name: 'main', criteria: { only: { check, floor: 1 } } },
  'cases.jsonl': JSON.stringify({ input: 'Hello', reply }),
});

/** Each replaces files of a project, which is then run. */
export const PROJECTS: Record<string, { files: () => Record<string, unknown>; refusal: RegExp }> = {
  'a rubric of 6 MB': {
    files: () => ({ 'rubric.yaml': `# ${'x'.repeat(6 * MEGABYTE)}` }),
    refusal: /limit of 5 MB/,
  },
  'a pattern with nested repetition': {
    files: () => checking({ notMatches: '(a+)+b' }, 'a'.repeat(100)),
    refusal: /stopped after 1 s/,
  },
  'a pattern with a back-reference': {
    files: () => checking({ notMatches: '(.*)\\1\\d' }, 'a'.repeat(30_000)),
    refusal: /stopped after 1 s/,
  },
  'a pattern in a JSON Schema': {
    files: () =>
      checking(
        { jsonSchema: { properties: { a: { pattern: '^(a+)+b' } } } },
        JSON.stringify({ a: 'a'.repeat(100) }),
      ),
    refusal: /stopped after 1 s/,
  },
};

export const REQUESTS: Record<
  string,
  { path: string; body: () => string | Buffer; gzip?: true; status: number }
> = {
  'traces of 40 MiB': { path: '/v1/traces', body: () => Buffer.alloc(40 * MEGABYTE, ' '), status: 413 },
  'traces that unpack to 2 GB': { path: '/v1/traces', body: () => gzipBomb(2000), gzip: true, status: 413 },
  '100,000 spans': {
    path: '/runs/batch',
    body: () => JSON.stringify({ post: Array(1e5).fill({}) }),
    status: 413,
  },
  'traces of 15 million levels': { path: '/v1/traces', body: () => nested(15e6), status: 400 },
  'an API request of 5 MiB': {
    path: '/api/erasures',
    body: () => Buffer.alloc(5 * MEGABYTE, ' '),
    status: 413,
  },
  'an API request of 2 million levels': {
    path: '/api/erasures',
    body: () => `{"a":${nested(2e6)}}`,
    status: 400,
  },
};
