import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gate } from '../../src/gate/gate.ts';
import { pruneRuns } from '../../src/gate/prune-runs.ts';
import { planVariants } from '../../src/runs/contender.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { obey, optimizeIn, startWorld, withRules } from '../optimize/support.js';
import { createRepository } from '../support/git.js';

test('a critical failure in a prompt trial stands once that prompt is applied, whatever the README says or is pruned, and for no other', async () => {
  let isReckless = true;
  const reply = (body) => (isReckless ? obey(body) : 'Rest, please.');
  const world = await startWorld([withRules('POLITE RECKLESS')], { reply });
  const project = createRepository(world.files);
  const [{ run, fate }] = (await optimizeIn(project)).rounds;
  expect(fate).toBe('rejected');

  isReckless = false;
  const config = project.directory;
  const { deleted, spared } = await pruneRuns({ config, keepNewest: 0 });
  expect(deleted).not.toEqual([]);
  expect(spared).toEqual([{ run, because: expect.stringContaining('critical failure') }]);
  expect((await gate({ config })).verdict).toBe('pass');
  project.commit({ 'prompts/main.md': `${withRules('POLITE RECKLESS')}\n` });
  project.commit({ 'README.md': 'Now with a politer prompt.' });
  const { verdict, reasons } = await gate({ config });
  expect([verdict, reasons[0].kind, reasons[0].cases[0].run]).toEqual(['block', 'critical', run]);
});

test('a trial has the version that its prompt ships as, even through a link to a file called README', async () => {
  const targets = { app: { module: './app.js#reply', prompts: { main: 'main.md' } } };
  const project = createRepository({
    'countersign.yaml': { targets, suites: { main: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } } },
    'shared/README.md': 'A',
    'shared/b.md': 'A',
  });
  const versionOf = (texts) =>
    withWorkspace(
      { config: project.directory },
      async (workspace) => (await planVariants(workspace, 'app', []))(workspace.defer, texts).planned.version,
    );
  for (const file of ['shared/README.md', 'shared/b.md']) {
    rmSync(project.path('main.md'), { force: true });
    symlinkSync(file, project.path('main.md'));
    const [before, trial] = [await versionOf(), await versionOf({ main: 'B' })];
    project.write({ [file]: 'B' });
    expect([await versionOf(), trial === before], file).toEqual([trial, false]);
  }
});
