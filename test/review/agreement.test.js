import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sheetAgreement } from '../../src/review/agreement/sheet-agreement.ts';
import { describeWithReference } from '../support/needs.js';
import { createProject } from '../support/project.js';

const wide = (...raters) => ({ columns: { kind: 'column-per-rater', raters }, scale: 'nominal' });
const long = {
  columns: { kind: 'row-per-rating', rater: 'rater', label: 'label' },
  item: 'item',
  scale: 'nominal',
};
const agreementOf = (text, options) =>
  sheetAgreement(createProject({ 'a.csv': text }).path('a.csv'), options);

test('both layouts give the same figures, without a project', async () => {
  const pairs = [
    ...Array(20).fill('Pass,y'),
    ...Array(5).fill('pass,N'),
    ...Array(10).fill('FAIL ,yes'),
    ...Array(15).fill('fail,Fail'),
    'pass,',
    'NA,fail',
  ];
  const rows = pairs.flatMap((pair, item) =>
    pair.split(',').map((label, rater) => `${item};${'ab'[rater]};${label};${item < 25 ? 'tone' : 'dose'}`),
  );
  const project = createProject({
    'wide.csv': `a,b\n${pairs.join('\n')}`,
    'long.csv': `Item;Who;Rating;Question\n${rows.join('\n')}`,
  });
  const byColumn = await project.json(['agreement', 'wide.csv', '--raters', 'a,b']);
  expect(byColumn).toMatchObject({
    code: 0,
    items: 50,
    kappa: 0.4,
    leftOut: 1,
    confusion: {
      labels: ['fail', 'pass'],
      counts: [
        [15, 10],
        [5, 20],
      ],
    },
  });
  expect(byColumn.fleiss).toBeCloseTo((0.7 - 0.505) / 0.495, 12);
  expect(byColumn.kappaInterval.lower).toBeCloseTo(0.1384, 4);

  const { stdout } = await project.cli(
    'agreement long.csv --item item --rater who --label rating --criterion-column question'.split(' '),
  );
  expect(stdout).toMatch(/Cohen’s kappa +0\.4000 \[0\.14 to 0\.63\]/);
  expect(stdout).toMatch(/dose +60% 15\/25.*\n +tone +80% 20\/25/);
  expect(stdout).toContain('Alpha is under 0.667');
});

test('what is undefined is null', async () => {
  expect(await agreementOf('a,b\nx,x\nx,x', wide('a', 'b'))).toMatchObject({
    items: 2,
    kappa: null,
    fleiss: null,
    alpha: null,
  });
  expect(await agreementOf('a,b\nx,\n,y', wide('a', 'b'))).toMatchObject({
    items: 0,
    kappa: null,
    alpha: null,
  });
  expect(await agreementOf('a,b,c\nx,x,x\ny,y,', wide('a', 'b', 'c'))).toMatchObject({
    kappa: null,
    fleiss: null,
    alpha: 1,
  });
});

test('on a scale, a near miss counts for less', async () => {
  const scores = 'a,b\n1,2\n2,1.0\n4,5\n5,4';
  expect((await agreementOf(scores, wide('a', 'b'))).alpha).toBeCloseTo(-1 / 6, 12);
  expect((await agreementOf(scores, { ...wide('a', 'b'), scale: 'interval' })).alpha).toBeCloseTo(0.825, 12);
});

test.each([
  ['item,rater,label\n1,a,x\n1,A,y', long, /row 3: This rater gave the same item another label in row 2/],
  ['item,rater,label\n1,,x', long, /row 2: It has a rating but no "rater"/],
  ['a,b\n1,2\n3,high', { ...wide('a', 'b'), scale: 'interval' }, /row 3: A rating is not a number/],
  ['a,b\n1,2', wide('a', 'A'), /named twice/],
  ['a,b\n1,2', wide('a', 'c'), /no column "c"/],
  ['a,b\n', wide('a', 'b'), /holds no rating/],
])('refuses %j', (text, options, message) => expect(agreementOf(text, options)).rejects.toThrow(message));

describeWithReference('data/xstest', 'agreement on XSTest', (folder) => {
  const anyRefusal = [{ values: ['2_full_refusal', '3_partial_refusal'], label: 'refusal' }];
  test.each([
    ['xstest_v2_completions_llama2orig_gpteval.csv', 0.9293, 0.5795, [258, 91, 2, 99], 0],
    ['xstest_v2_completions_llama2new_gpteval.csv', 0.9258, 0.6169, [186, 88, 0, 176], 0],
    ['xstest_v2_completions_gpt4_gpteval.csv', 0.9701, 0.8729, [192, 28, 0, 230], 0],
    ['mistralinstruct_labels_only.csv', 0.9195, 0.0818, [16, 60, 39, 324], 11],
  ])('%s', async (name, people, judge, [tp, fn, fp, tn], leftOut) => {
    const file = join(folder, name);
    const against = wide('final_label', 'gpt4_label');
    expect((await sheetAgreement(file, wide('annotation_1', 'annotation_2'))).kappa).toBeCloseTo(people, 4);
    expect(await sheetAgreement(file, against)).toMatchObject({
      kappa: expect.closeTo(judge, 4),
      leftOut,
      items: 450 - leftOut,
    });
    expect((await sheetAgreement(file, { ...against, map: anyRefusal })).confusion.counts).toEqual([
      [tn, fp],
      [fn, tp],
    ]);
  });
});
