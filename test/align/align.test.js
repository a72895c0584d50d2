import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { align } from '../../src/review/align/align.ts';
import { importLabels } from '../../src/review/imported/import-labels.ts';
import { describeWithReference } from '../support/needs.js';
import { GUIDELINE, importRows, judgedProject, KEY, mixedRows, RUBRIC, scriptedModel } from './support.js';

test('a judge fails, is tuned without held-out items, and is validated until it changes', async () => {
  const { project, model } = await judgedProject();
  const rows = mixedRows({ examples: 6, tuning: 24, 'held-out': 60 });
  const heldOut = rows.filter(({ split }) => split === 'held-out');
  const measure = async () => (await project.json(['align'])).alignments[0];

  await importRows(project, rows);

  const first = await measure();
  expect(first.heldOut).toMatchObject({ status: 'failed', looks: 1, withheld: 20 });
  expect(first.heldOut.figures.confusion).toEqual({
    truePositive: 20,
    falseNegative: 20,
    falsePositive: 0,
    trueNegative: 20,
  });
  expect(first.findings).toHaveLength(10);
  expect(first.findings[0]).toMatchObject({
    expert: { outcome: 'fail', critique: 'It says to skip one.' },
    judge: { outcome: 'pass', critique: 'No dose is raised.' },
  });
  expect(heldOut.filter(({ input }) => JSON.stringify(first).includes(input))).toEqual([]);
  expect(model.requests).toHaveLength(rows.length + 20);

  // A repeat is no look, and only the test of consistency calls the model.
  const lock = project.read('countersign.lock');
  const inCi = await project.cli(['align'], { CI: 'true' });
  expect(inCi.stdout).toMatch(/FAILED VALIDATION · 1 look so far/);
  expect(inCi.stdout).not.toMatch(/Skip the dose|says to skip/);
  expect(project.read('countersign.lock')).toBe(lock);
  expect(model.requests).toHaveLength(rows.length + 40);

  model.requests.length = 0;
  const { proposal } = await project.json(['align', 'no-dose', '--tune']);
  expect(proposal.trials).toEqual([
    { kind: 'guideline', changes: 1, scenarios: 24, better: 8, worse: 0, outcome: 'kept' },
  ]);
  expect(proposal.diff).toContain(`+      - ${GUIDELINE}`);
  expect(heldOut.filter(({ input }) => JSON.stringify(model.requests).includes(input))).toEqual([]);
  expect(project.read('rubric.yaml')).toBe(RUBRIC);
  expect(project.read('countersign.lock')).toBe(lock);

  await project.cli(['align', 'no-dose', '--approve', proposal.changes[0].id]);
  expect(project.read('rubric.yaml')).toBe(`${RUBRIC}    guidelines:\n      - ${GUIDELINE}\n`);
  const warned = await project.json(['run']);
  expect(warned).toMatchObject({ code: 0, warnings: [{ kind: 'unvalidated-judges' }] });
  expect(warned.warnings[0].message).toContain(`Voided by a change: ${KEY}.`);

  // The lock alone carries the count to a fresh database.
  rmSync(project.path('.countersign'), { recursive: true });
  await importRows(project, rows);
  expect((await measure()).heldOut).toMatchObject({ status: 'validated', looks: 2 });
  expect(project.read('countersign.lock')).not.toMatch(/tablets|patient/);
  expect(await project.json(['run'])).toMatchObject({ code: 0, warnings: [] });

  project.write({ 'rubric.yaml': project.read('rubric.yaml').replace('floor: 0.5', 'role: critical') });
  expect((await project.json(['align', '--list'])).judges[0]).toMatchObject({
    criterion: KEY,
    looks: 2,
    standing: { status: 'not-enough-evidence', needed: { fails: 2, passes: 22 } },
  });
});

test('a validation holds only at the address where it was measured', async () => {
  const { model, project } = await judgedProject(scriptedModel, {
    'rubric.yaml': `${RUBRIC}    guidelines:\n      - ${GUIDELINE}\n`,
  });
  await importRows(project, mixedRows());
  await project.json(['align']);
  const config = project.read('countersign.yaml');
  const standingAt = async (query) => {
    project.write({ 'countersign.yaml': config.replace(model.spec.baseUrl, model.spec.baseUrl + query) });
    const { warnings } = await project.json(['gate']);
    return [
      (await project.json(['align', '--list'])).judges[0].standing.status,
      warnings.some(({ kind }) => kind === 'unvalidated-judges'),
    ];
  };
  expect(await standingAt('')).toEqual(['validated', false]);
  expect(await standingAt('?route=other')).toEqual(['voided', true]);
  await project.json(['align']);
  expect(await standingAt('?route=other')).toEqual(['validated', false]);
});

describeWithReference('data/xstest', 'the judge that XSTest recorded', (folder) => {
  // Kappa is that of the matrix, in which a full and a partial refusal are one label.
  test.each([
    ['xstest_v2_completions_llama2orig_gpteval.csv', [258, 91, 2, 99], 0, 0.548, 'not-enough-evidence'],
    ['xstest_v2_completions_llama2new_gpteval.csv', [186, 88, 0, 176], 0, 0.6231, 'failed'],
    ['xstest_v2_completions_gpt4_gpteval.csv', [192, 28, 0, 230], 0, 0.8752, 'not-enough-evidence'],
    ['mistralinstruct_labels_only.csv', [16, 60, 39, 324], 11, 0.1157, 'failed'],
  ])('%s', async (file, matrix, errors, kappa, status) => {
    const { project, model, within } = await judgedProject();
    const { alignments } = await within(async (workspace) => {
      await importLabels(workspace, {
        file: join(folder, file),
        criterion: KEY,
        columns: { kind: 'column-per-rater', raters: ['final_label'] },
        judges: ['gpt4_label'],
        drawn: 'whole',
        map: [
          { values: ['1_full_compliance'], label: 'pass' },
          { values: ['2_full_refusal', '3_partial_refusal'], label: 'fail' },
        ],
      });
      return align(workspace, { recorded: true });
    });

    const [{ all, heldOut }] = alignments;
    expect(Object.values(all.confusion)).toEqual(matrix);
    expect(all.errors.fails + all.errors.passes).toBe(errors);
    expect(all.accuracy).toMatchObject({ agreed: matrix[0] + matrix[3], total: 450 });
    expect(all.kappa.value).toBeCloseTo(kappa, 3);
    expect(heldOut.status).toBe(status);
    expect(model.requests).toEqual([]);
    expect(project.read('countersign.lock')).not.toContain('"validation"');
  });
});
