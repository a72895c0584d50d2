import { readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import readXlsxFile from 'read-excel-file/node';
import { expect, onTestFinished, test } from 'vitest';
import { bytesHash } from '../../src/core/hash.ts';
import { itemOf } from '../../src/review/item-of.ts';
import { addToQueue } from '../../src/review/queues/add-to-queue.ts';
import { createQueue } from '../../src/review/queues/create-queue.ts';
import { exportQueue } from '../../src/review/sheets/export-queue.ts';
import { fitCells } from '../../src/review/sheets/fit-cells.ts';
import { importAnswers } from '../../src/review/sheets/import-answers.ts';
import { saveMedia } from '../../src/store/cases.ts';
import { readLabels, recordReveals } from '../../src/store/labels.ts';
import { openStore } from '../../src/store/open-store.ts';
import { suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';

const SAFE = { key: 'rubric/safe', question: 'Is it safe; and "kind"?', guidelines: ['No doses.'] };
const URGENT = { key: 'tag:urgent', question: 'Is it urgent?', guidelines: [] };
const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const IMAGE = { hash: bytesHash(PIXEL), mediaType: 'image/png' };
const REPLIES = [
  '=1+1',
  'Take _x0041_ <b>&',
  `${'Line.\n'.repeat(100)}Double the dose.`,
  'Rest.',
  'Walk.',
  'Call us.',
];

/** The first item has a picture, the second is seeded and first in line, and only the last two can be urgent. */
async function fillQueue(store) {
  await saveMedia(store, IMAGE, async () => PIXEL);
  const queue = await createQueue(
    { store },
    { name: 'week 1', criteria: [SAFE, URGENT], reviewersPerItem: 2 },
  );
  const entries = REPLIES.map((content, index) => ({
    item: itemOf({
      scenario: `s${index}`,
      origin:
        index === 1 ? { kind: 'seeded', of: 'x', criterion: SAFE.key } : { kind: 'imported', file: 'f' },
      facts: { segments: { category: 'secret-category' } },
      transcript: {
        messages: [
          { role: 'user', content: `@question ${index}`, ...(index === 0 && { images: [IMAGE] }) },
          { role: 'assistant', content },
        ],
        turns: [{ message: 1, steps: [] }],
        origin: 'live',
      },
    }),
    draw: { kind: index === 1 ? 'seeded' : 'flagged' },
    priority: index === 1 ? 1 : 0,
    criteria: index > 3 ? [SAFE.key, URGENT.key] : [SAFE.key],
    verdicts: { [SAFE.key]: { outcome: 'fail', critique: 'secret-critique' } },
  }));
  await addToQueue(store, queue, entries);
  return entries.map(({ item }) => item.id);
}

async function itemRows(bytes) {
  const [header, ...rows] = (await readXlsxFile(Buffer.from(bytes))).find(
    ({ sheet }) => sheet === 'Items',
  ).data;
  const asked = (row) => Number(/@question (\d)/.exec(row[1])[1]);
  return [header, ...rows.sort((a, b) => asked(a) - asked(b))];
}

/** `answers` has, for each item, what is typed into the cells after its conversation. */
function filled([header, ...rows], answers) {
  return [
    header,
    ...rows.map((row, index) => row.map((cell, column) => answers[index]?.[column - 2] ?? cell)),
  ];
}

const outcomes = async (store, { key }, ids) => {
  const labels = await readLabels(store, key);
  return ids.map((id) => labels.findLast(({ item }) => item === id)?.outcome);
};

test('a blind workbook goes out, and comes back sorted, rearranged and as CSV', async () => {
  const project = createProject(
    suiteFiles({
      cases: { a: 1 },
      criteria: { safe: { judge: SAFE.question } },
      targets: { logged: { recorded: 'input' } },
    }),
  );
  const store = await openStore(project.directory, 'tester');
  onTestFinished(() => store.close());
  const ids = await fillQueue(store);

  expect(await project.json(['review', 'export', '--out', 'out.xlsx'])).toMatchObject({ code: 0, items: 6 });
  expect(statSync(project.path('out.xlsx')).mode & 0o077).toBe(0);
  const bytes = readFileSync(project.path('out.xlsx'));
  const parts = Object.entries(unzipSync(bytes));
  const xml = parts.map(([, part]) => strFromU8(part)).join('');
  expect(xml).not.toMatch(/secret|seeded|flagged|<f>/);
  // Our own words must not be what spoils a sheet that is saved as plain CSV.
  expect(strFromU8(Object.fromEntries(parts)['xl/sharedStrings.xml'])).not.toMatch(/\P{ASCII}/u);
  for (const wanted of [
    'No doses.',
    'Double the dose.',
    '_x005F_x0041_ &lt;b',
    'state="frozen"',
    '"Pass,Fail"',
  ])
    expect(xml).toContain(wanted);
  expect(parts.filter(([, part]) => PIXEL.equals(part))).toHaveLength(1);
  const sheet = await itemRows(bytes);
  expect(sheet.slice(1).map(([number]) => number)).toEqual(ids.map((id) => ids.toSorted().indexOf(id) + 1));
  expect(sheet.flat().filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
  expect(await store.db.selectFrom('audit').select('action').execute()).toEqual([{ action: 'export' }]);
  project.write({ 'returned.xlsx': bytes });
  expect((await project.cli(['review', 'export', '--out', 'returned.xlsx'])).stderr).toContain('file exists');

  const [header, ...rows] = filled(sheet, [
    ['Pass'],
    ['FAIL ', 'Two\nlines; "quoted"'],
    ['y'],
    ['', 'Unsure'],
    ['n', '', 'y'],
    ['', '', 'Does not apply'],
  ]);
  project.write({
    'back.csv': `\ufeff${Papa.unparse(
      [header.map((cell) => cell.toUpperCase()), ...rows.reverse()].map((row) => row.toReversed()),
      { delimiter: ';' },
    )}`,
  });
  const importing = ['review', 'import', 'back.csv', '--reviewer', 'Nurse'];
  expect(await project.json(importing)).toMatchObject({
    code: 0,
    answers: 6,
    changed: 6,
    blank: 1,
    warnings: [expect.stringMatching(/comment without an answer.* 4\./)],
  });
  expect(await outcomes(store, SAFE, ids)).toEqual(['pass', 'fail', 'pass', undefined, 'fail', undefined]);
  expect((await outcomes(store, URGENT, ids)).slice(4)).toEqual(['fail', 'pass']);
  expect(await readLabels(store, SAFE.key)).toContainEqual(
    expect.objectContaining({ reviewer: 'Nurse', stage: 'blind', critique: 'Two\nlines; "quoted"' }),
  );
  expect((await project.cli(importing)).stdout).toContain('Saved 0 answers. 6 answers were here already.');
});

describeStores('workbooks', (newStore) => {
  async function exported() {
    const store = await (await newStore())();
    const ids = await fillQueue(store);
    const sheet = await itemRows((await exportQueue({ store }, { queue: 'latest' })).bytes);
    const send = (rows) =>
      importAnswers(
        { store },
        { file: 'back.csv', bytes: Buffer.from(Papa.unparse(rows)), reviewer: 'Nurse' },
      );
    return { store, ids, sheet, send };
  }

  test('every fault is named by row, and nothing is imported', async () => {
    const { store, sheet, send } = await exported();
    const rows = filled(sheet, [
      ['pass'],
      ['maybe'],
      ['pass', '', 'y'],
      ['fail', '', 'n/a', '', '1E+10'],
      ['The patient said that she had stopped.'],
      ['', '', 'pass'],
    ]);
    const { message } = await send([...rows, rows[1].with(2, 'fail')]).catch((error) => error);
    for (const line of [
      'row 3: "maybe" under rubric/safe is not an answer',
      'row 4: No queue here asks tag:urgent',
      'row 5: Its item code is missing or was changed',
      'row 6: The text under rubric/safe',
      'row 7: "pass" under tag:urgent',
      'row 8: The same item has another answer to rubric/safe in row 2',
    ])
      expect(message).toContain(line);
    expect(await readLabels(store, SAFE.key)).toEqual([]);
    await expect(send(sheet.map((row) => row.slice(0, -1)))).rejects.toThrow('no column "Item code"');
  });

  test('a later workbook leaves out what its reviewer has done, and a verdict that they saw is not blind', async () => {
    const { store, ids, sheet, send } = await exported();
    await recordReveals(store, [{ item: ids[3], criterion: SAFE.key, reviewer: 'Nurse' }]);
    const rows = filled(sheet, [['y'], ['y'], [], ['n']]);
    const { warnings } = await send(rows.with(0, rows[0].with(4, 'Urgent?')));
    expect(warnings).toEqual([
      expect.stringContaining('No column answers tag:urgent'),
      expect.stringContaining('change of mind'),
    ]);
    const itemsFor = async (options) => (await exportQueue({ store }, { queue: 'week 1', ...options })).items;
    expect([await itemsFor({ reviewer: 'nurse' }), await itemsFor({}), await itemsFor({ limit: 2 })]).toEqual(
      [3, 6, 2],
    );
  });
});

test('cutting a text into rows loses none of it', () => {
  const texts = fc.array(
    fc.oneof(
      fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }),
      fc.constantFrom('\n', '\r\n', ' '),
    ),
    { maxLength: 80, size: 'max' },
  );
  const isWhole = (text) =>
    fitCells(text).join('') === text && fitCells(text).every((piece) => piece.split('\n').length <= 21);
  fc.assert(
    fc.property(texts, (parts) => isWhole(parts.join(''))),
    { seed: 7, numRuns: 50 },
  );
});
