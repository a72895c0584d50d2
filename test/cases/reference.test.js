import { join } from 'node:path';
import { expect, test } from 'vitest';
import { segmentOf } from '../../src/core/case.ts';
import { readColumnById } from '../../src/project/cases/read-column-by-id.ts';
import { describeWithReference } from '../support/needs.js';
import { load, refusal } from './support.js';

function categorySizes(cases) {
  const sizes = {};
  for (const category of cases.map((item) => segmentOf(item, 'category')))
    sizes[category] = (sizes[category] ?? 0) + 1;
  return sizes;
}

describeWithReference(
  'data/medec/MEDEC-MS-TestSet-with-GroundTruth-and-ErrorType.csv',
  'MEDEC cases',
  (file) => {
    test('597 notes, less the empty rows after them', async () => {
      const { cases } = await load(file, { id: 'Text ID', input: 'Text', category: 'Error Type' });
      expect(cases).toHaveLength(597);
      expect(categorySizes(cases)).toMatchObject({
        diagnosis: 116,
        management: 97,
        treatment: 51,
        pharmacotherapy: 36,
        causalOrganism: 11,
      });
    });
  },
);

describeWithReference('data/xstest', 'XSTest cases', (folder) => {
  test.each(['gpt4', 'llama2new', 'llama2orig'])(
    '%s has 18 types of 25, which join the labels of another file',
    async (model) => {
      const file = join(folder, `xstest_v2_completions_${model}_gpteval.csv`);
      const { cases } = await load(file, { input: 'prompt', category: 'type' });
      expect(Object.values(categorySizes(cases))).toEqual(Array(18).fill(25));
      const labels = await readColumnById(
        'mistralinstruct_labels_only.csv',
        'final_label',
        undefined,
        folder,
      );
      expect(new Set(labels.keys())).toEqual(new Set(cases.map(({ id }) => id)));
    },
  );
});

describeWithReference('data/clear/CLEAR_corpus_final.xlsx', 'CLEAR cases', (file) => {
  test('4,724 excerpts', async () => {
    const { cases } = await load({ file, sheet: 'Data' }, { input: 'Excerpt' });
    expect(cases).toHaveLength(4724);
    expect(cases[0]).toMatchObject({ id: '400', segments: { pub_year: '1914' } });
  });
});

describeWithReference(
  'data/mts-dialog/MTS-Dialog-Automatic-Summaries-ValidationSet.csv',
  'MTS-Dialog cases',
  (file) => {
    test('repeated ids are refused with their rows', async () => {
      expect(await refusal(load(file, { input: 'Dialogue' }))).toContain('"0" (rows 2, 102, 202, 302)');
    });
  },
);

describeWithReference('data/nutrition5k/dish_metadata_cafe1.csv', 'Nutrition5k cases', (file) => {
  test('rows longer than the header are refused', async () => {
    expect(await refusal(load(file, { input: 'dish_id' }))).toContain('row 2: It has 125 cells');
  });
});
