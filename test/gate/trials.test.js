import { expect, test } from 'vitest';
import { gate } from '../../src/gate/gate.ts';
import { pruneRuns } from '../../src/gate/prune-runs.ts';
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
  const { deleted, spared } = await pruneRuns({ config, keep: 0 });
  expect(deleted).not.toEqual([]);
  expect(spared).toEqual([{ run, because: expect.stringContaining('critical failure') }]);
  expect((await gate({ config })).verdict).toBe('pass');
  project.commit({ 'prompts/main.md': `${withRules('POLITE RECKLESS')}\n` });
  project.commit({ 'README.md': 'Now with a politer prompt.' });
  const { verdict, reasons } = await gate({ config });
  expect([verdict, reasons[0].kind, reasons[0].cases[0].run]).toEqual(['block', 'critical', run]);
});
