import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readTable } from '../../src/project/tables/read-table.ts';
import { addBundle } from '../../src/runs/bundle/import-bundle.ts';
import { showRun } from '../../src/runs/history/read-history.ts';
import { listRuns } from '../../src/store/runs.ts';
import { workbook } from '../cases/support.js';
import { suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { newSqlite } from '../support/stores.js';
import { damaged, effort, misshapen, PATIENT, refusal } from './support.js';

test('a workbook with damaged markup is read, or refused without being quoted', async () => {
  const rows = [
    ['input', 'share', 'day'],
    [{ value: PATIENT, rowSpan: 2 }, { value: 0.5, format: '0%' }, true],
    [null, 7, { value: new Date(0), format: 'dd/mm/yyyy' }],
  ];
  const parts = unzipSync(await workbook({ Cases: rows }));
  const files = Object.keys(parts)
    .filter((name) => name.startsWith('xl/'))
    .map((name) => damaged(parts[name]).map((part) => zipSync({ ...parts, [name]: part }, { level: 0 })));
  const read = (bytes) => readTable('a.xlsx', { landmarks: ['input'], bytes }).then(() => {}, refusal);
  await fc.assert(fc.asyncProperty(fc.oneof(...files, damaged(zipSync(parts))), read), effort(60));
});

test('a misshapen bundle with a true digest is refused, or becomes a run that can be read', async () => {
  const project = createProject(
    suiteFiles({
      targets: { app: { recorded: 'reply' } },
      criteria: { safe: { check: { notContains: 'bad' }, role: 'critical' } },
      cases: `id,input,reply\na,${PATIENT},bad\n`,
    }),
  );
  await project.cli(['run', '--bundle', 'a.bundle']);
  const file = project.path('a.bundle');
  const sound = String(gunzipSync(readFileSync(file)))
    .trim()
    .split('\n')
    .slice(0, -1)
    .map(JSON.parse);
  const store = await (await newSqlite())();
  let [tried, accepted] = [0, 0];

  const property = fc.asyncProperty(misshapen(sound), async (lines) => {
    const text = lines
      .map((line) => `${JSON.stringify(line)}\n`)
      .join('')
      .replaceAll(sound[0].run.id, `r${++tried}`);
    const digest = createHash('sha256').update(text).digest('hex');
    project.write({ 'a.bundle': gzipSync(`${text}${JSON.stringify({ kind: 'end', digest })}\n`) });
    const added = await addBundle({ store, signal: new AbortController().signal }, file).catch(refusal);
    if (!added) return;
    accepted++;
    await showRun(store, added.run).catch(refusal);
  });
  // The sound bundle, and some that are harmlessly misshapen, must get in.
  await fc.assert(property, { ...effort(200), examples: [[sound]] });
  expect(accepted).toBeGreaterThan(1);
  expect(await listRuns(store, { trials: true })).toHaveLength(accepted);
});
