import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { casesIn, load, refusal } from './support.js';

const CLEAN =
  'id,input,category\na,"Is 50 µg fine, or not?",dose\nb,"Two\nlines",diet\nc,"He said ""no""",diet\n';
const SEMICOLONS =
  'id;input;category\na;Is 50 µg fine, or not?;dose\nb;"Two\nlines";diet\nc;He said "no";diet\n';
const TABS = SEMICOLONS.replaceAll(';', '\t');
const inputs = (cases) => cases.map(({ input }) => input.value);

test('a clean file', async () => {
  expect(await casesIn('cases.csv', CLEAN)).toMatchObject([
    { id: 'a', input: { kind: 'value', value: 'Is 50 µg fine, or not?' }, segments: { category: 'dose' } },
    { id: 'b', input: { value: 'Two\nlines' } },
    { id: 'c', input: { value: 'He said "no"' } },
  ]);
});

describe('gives the same cases as a clean file', () => {
  test.each(
    Object.entries({
      'semicolons with a byte-order mark': `\uFEFF${SEMICOLONS}`,
      'tabs in UTF-16': Buffer.from(`\uFEFF${TABS}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(),
      'a sep= line': `sep=;\r\n${SEMICOLONS}`,
      'Windows line breaks': CLEAN.replaceAll('\n', '\r\n'),
      'mixed line breaks': CLEAN.replace('\n', '\r\n').replace('dose\n', 'dose\r'),
      'titles above the header': `Cases, second draft, for review, do not share\n\nOwner;safety\n${SEMICOLONS}`,
      'a title with commas': `Cases, second draft, for review\n${CLEAN}`,
      'a title that is the name of a field': `Messages,,\n${CLEAN}`,
      'empty rows': `\n,,\n${CLEAN.replace('dose\n', 'dose\n , ,\n\n')},,\n,,\n`,
      'empty columns':
        ',id,,input,category,\n,a,,"Is 50 µg fine, or not?",dose,\n,b,,"Two\nlines",diet\n,c,,He said "no",diet,,',
      'other letter case and spaces in the header': CLEAN.replace('id,input,category', ' ID,Input ,CATEGORY'),
      'a space after each separator':
        'id, input, category\na, "Is 50 µg fine, or not?", dose\nb, "Two\nlines", diet\nc, He said "no", diet',
      'two files joined': CLEAN + CLEAN,
    }),
  )('%s', async (_, content) => {
    expect(await casesIn('cases.csv', content)).toEqual(await casesIn('clean.csv', CLEAN));
  });

  test('an extension in capitals', async () => {
    expect(await casesIn('CASES.TSV', TABS)).toEqual(await casesIn('clean.csv', CLEAN));
  });
});

test('an unquoted cell may start with a quotation', async () => {
  const cases = await casesIn(
    'cases.csv',
    'id,input\na,"Stop" she said\nb,"one, ""two"""\nc,"this" or "that"\nd,5\' 3" tall',
  );
  expect(inputs(cases)).toEqual(['"Stop" she said', 'one, "two"', '"this" or "that"', '5\' 3" tall']);
});

test('text is never read as a template, a number or JSON', async () => {
  const texts = [
    '{{ 7*7 }}',
    '{#',
    '$&',
    '500',
    '007',
    '1.50',
    'null',
    '=1+1',
    '[1]',
    '{}',
    ' padded ',
    '# hash',
  ];
  expect(inputs(await casesIn('cases.csv', `input\n${texts.join('\n')}`))).toEqual(texts);
});

test('a case that says "input" is not taken for the header', async () => {
  expect(inputs(await casesIn('cases.csv', 'input,category\nfirst,x\nsecond,input'))).toEqual([
    'first',
    'second',
  ]);
  expect(await refusal(casesIn('cases.csv', 'question,kind\nfirst,input\nsecond,x'))).toContain(
    'no column "input"',
  );
});

test('a column without a header is kept as a segment', async () => {
  expect(await casesIn('cases.csv', ',input\n0,Hello')).toMatchObject([{ segments: { column_1: '0' } }]);
});

test.each([
  ['a quote left open', 'id,input\na,fine\nb,"open\nc,next', /row 3: A cell opens with a double quote/],
  [
    'a quote closed by a later row',
    'id,input\na,"open\nb,"next"\nc,last',
    /row 2: A cell opens with a double quote/,
  ],
  [
    'inner quotes not doubled',
    'id,input\na,"He said "no" to it"\nb,next',
    /row 2: A cell opens with a double quote/,
  ],
  ['a row too long', 'id,input\na,fine\nb,one, two', /row 3: It has 3 cells, but the header names 2 columns/],
  ['a row too short', 'id,input,category\na,one\ntwo,dose', /row 2: It has 2 cells, but the header names 3/],
  ['an empty input', 'Title\n\nid,input\na,fine\nb, ', /row 5: Its input is empty/],
  [
    'a repeated column',
    'input,Error Type,error_type\na,b,c',
    /"Error Type" and "error_type" have the same name/,
  ],
  ['a header sorted down', 'a,one\nb,two\nid,input\nk,three', /row 3: This is the header, but the row above/],
  ['one case above the header', 'a,one\nid,input\nk,three', /row 2: This is the header, but the row above/],
  ['an open cell of millions of quotes', `id,input\na,"${'x""'.repeat(6e6)}`, /millions of double quotes/],
  ['a header alone', 'id,input\n,\n', /There are no cases/],
  ['an empty file', '', /There are no cases/],
  ['windows-1252', Buffer.from(CLEAN, 'latin1'), /line 2: This is not UTF-8 text.*CSV UTF-8/],
  [
    'too many columns',
    `input,${Array.from({ length: 1000 }, (_, n) => `c${n}`)}\n${'x,'.repeat(1000)}x`,
    /more than 1,000 columns/,
  ],
])('refuses %s', async (_, content, message) => {
  expect(await refusal(casesIn('cases.csv', content))).toMatch(message);
});

test('a replacement character that the file really holds is kept', async () => {
  expect(inputs(await casesIn('cases.csv', 'input\na\uFFFDb'))).toEqual(['a\uFFFDb']);
});

test('a file without a header is not quoted in the message', async () => {
  const note = 'The patient in bed four has stopped taking warfarin';
  for (const row of [
    `1,${note}`,
    'warfarin,Can I stop?',
    'Ann stopped taking warfarin,dose',
    `${note},${note}`,
  ]) {
    for (const columns of [undefined, { input: 'Question' }]) {
      expect(await refusal(casesIn('cases.csv', `${row}\n${row}!`, { columns }))).not.toContain('warfarin');
    }
  }
});

test('any quoted text comes back exactly, under any separator', async () => {
  const project = createProject();
  const unit = fc.constantFrom(...'ab ,;|\t\n"\'{$µ');
  const texts = fc.array(
    fc.string({ unit }).filter((text) => text.trim()),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(
    texts,
    fc.constantFrom(',', ';', '\t', '|'),
    async (values, separator) => {
      const rows = values.map((value, id) => `"${value.replaceAll('"', '""')}"${separator}${id}`);
      project.write({ 'cases.csv': [`input${separator}id`, ...rows].join('\n') });
      expect(inputs((await load('cases.csv', undefined, project.directory)).cases)).toEqual(values);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
