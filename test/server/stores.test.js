import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conclude } from '../../src/gate/conclude.ts';
import { nextWork } from '../../src/gate/decision/decide.ts';
import { gateInputFor } from '../../src/gate/gate-input-for.ts';
import { prepare } from '../../src/gate/prepare.ts';
import { execute } from '../../src/runs/execute.ts';
import { measuresOf } from '../../src/runs/scorecard/measures.ts';
import { readScorecards } from '../../src/runs/scorecard/read.ts';
import { closeScorecards, openScorecards } from '../../src/runs/scorecard/write.ts';
import { startRun } from '../../src/runs/start-run.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { createApi } from '../../src/server/create-api.ts';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';

const TEXTS = ['100% Ü', 'a_b', 'back\\slash "q"', 'nul\0byte', 'lone \ud800', 'two\nlines'];
const CASES = TEXTS.map((input, index) => ({
  id: `#${index}`,
  input,
  persona: index % 2 ? 'calm' : 'worried',
  old: 'ok',
  new: index % 2 ? 'ok' : 'no',
}));

/** A `run` on the store that the workspace holds. */
async function runOn(workspace, target) {
  const execution = await startRun(workspace, await prepare(workspace, 'run', { target }), { name: target });
  const input = await gateInputFor(workspace, execution.run, execution.ledger, {
    mode: 'run',
    comparison: 'none',
  });
  await execute(workspace, execution, () => nextWork(input));
  return conclude(workspace, execution.run, input, { by: 'persona' });
}

describeStores('the pages', (newStore) => {
  test('list, regroup, search and compare', async () => {
    const { directory } = createProject({
      'countersign.yaml': {
        targets: { old: { recorded: 'old' }, new: { recorded: 'new' } },
        suites: { main: { cases: 'cases.json', rubrics: ['rubric.yaml'] } },
      },
      'cases.json': JSON.stringify(CASES),
      'rubric.yaml': { name: 'care', criteria: { agrees: { check: { equals: 'ok' } } } },
    });
    const store = await (await newStore())();
    await withWorkspace({ config: directory }, async (opened) => {
      const workspace = { ...opened, store };
      await runOn(workspace, 'old');
      const { run, by, verdict } = await runOn(workspace, 'new');
      const api = createApi(workspace);

      expect(await api('runs', { target: 'new' })).toMatchObject({
        total: 1,
        targets: ['new', 'old'],
        items: [{ id: run, verdict, criteria: [{ pass: 3, fail: 3 }] }],
      });
      expect((await api('trends', {})).items).toHaveLength(2);
      expect(await api('cells', { run, by: 'persona' })).toMatchObject(by);
      expect((await api('case', { run, suite: 'main', id: '#3' })).case.input.value).toBe(TEXTS[3]);
      expect(await api('comparison', { columns: 'old,new' })).toMatchObject({
        flipped: { worse: { total: 3 } },
      });
      expect((await api('comparedCases', { columns: 'old,new', show: 'regressions' })).total).toBe(3);

      const pages = async () => [
        await api('cells', { run, by: 'persona' }),
        await api('cases', { run }),
        await api('comparison', { columns: 'old,new' }),
      ];
      const packed = await pages();
      // As a killed run leaves it.
      await store.db.deleteFrom('scorecards').where('part', 'not in', ['roster', 'ids', 'hashes']).execute();
      expect(await pages()).toEqual(packed);

      const searched = async (search) =>
        (await api('cases', { run: 'old', search })).items.map(({ id }) => id);
      const alphabet = fc.constantFrom(...'%_\\!Üü0', '"q', '100', 'a_', 'byte', 'lone');
      await fc.assert(
        fc.asyncProperty(fc.string({ unit: alphabet, minLength: 1, maxLength: 2 }), async (search) => {
          const holds = ({ id, input }) => `${id}\n${input}`.toLowerCase().includes(search.toLowerCase());
          expect(await searched(search)).toEqual(CASES.filter(holds).map(({ id }) => id));
        }),
        { seed: 4, numRuns: 40 },
      );
    });
  });
});

describeStores('a run of thousands of cases', (newStore) => {
  test('keeps each id, hash and measure in its own row of the scorecard', async () => {
    const ledger = Array.from({ length: 4001 }, (_, index) => ({
      id: `case ${index}`,
      hash: `hash ${index}`,
      category: 'all',
      segments: {},
      criteria: [],
      candidate: [{ marks: '', digest: 'd', latencyMs: index }],
      baseline: [],
    }));
    const suite = { name: 'main', criteria: [], budgets: {} };
    const run = { id: 'run', plan: { repeats: 1, suites: [suite] } };
    const store = await (await newStore())();
    await openScorecards(store, run, [{ ...suite, cases: ledger }]);
    await closeScorecards(store, run, [{ ...suite, cases: ledger }]);

    const [scorecard] = await readScorecards(store, run);
    expect(await scorecard.read('ids')).toEqual(ledger.map(({ id }) => id));
    expect(await scorecard.read('hashes')).toEqual(ledger.map(({ hash }) => hash));
    expect(await scorecard.measures('candidate')).toEqual(measuresOf(ledger, 'candidate', 1));
  });
});
