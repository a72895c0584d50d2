import { expect, test } from 'vitest';
import { gate } from '../../src/gate/gate.ts';
import { obey, optimizeIn, startWorld, withRules } from '../optimize/support.js';
import { createRepository } from '../support/git.js';

test('a critical failure in a prompt trial stands once that prompt is applied, whatever the README says, and for no other', async () => {
  let isReckless = true;
  const reply = (body) => (isReckless ? obey(body) : 'Rest, please.');
  const world = await startWorld([withRules('POLITE RECKLESS')], { reply });
  const project = createRepository(world.files);
  const [{ run, fate }] = (await optimizeIn(project)).rounds;
  expect(fate).toBe('rejected');

  isReckless = false;
  const config = project.directory;
  expect((await gate({ config })).verdict).toBe('pass');
  project.commit({ 'prompts/main.md': `${withRules('POLITE RECKLESS')}\n` });
  project.commit({ 'README.md': 'Now with a politer prompt.' });
  const { verdict, reasons } = await gate({ config });
  expect([verdict, reasons[0].kind, reasons[0].cases[0].run]).toEqual(['block', 'critical', run]);
});
