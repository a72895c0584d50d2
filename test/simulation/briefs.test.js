import { expect, test } from 'vitest';
import { contentHash } from '../../src/core/hash.ts';
import { loadCases } from '../../src/project/cases/load-cases.ts';
import { createProject } from '../support/project.js';
import { BRIEF, simulated } from './support.js';

async function load(file, content, columns) {
  return (await loadCases({ file }, columns, createProject({ [file]: content }).directory)).cases;
}

test('a sheet gives the same brief as YAML, beside a fixed case', async () => {
  const [fromYaml] = await load('cases.yaml', [
    { persona: 'worker', brief: { ...BRIEF, adversarial: true } },
  ]);
  const sheet = `input,persona,Who,brief.scenario,Brief opening,brief_hidden_facts,brief.maxTurns,brief.adversarial
,worker,${BRIEF.persona},${BRIEF.scenario},${BRIEF.opening},"${BRIEF.hiddenFacts.join('\n')}\n",3,yes
Hello,retiree,,,,,,`;
  const [fromSheet, fixed] = await load('cases.csv', sheet, { 'brief.persona': ['Who'] });
  expect(fromSheet).toEqual(fromYaml);
  expect(fromSheet.segments).toEqual({ persona: 'worker', adversarial: true });
  expect(fixed.hash).toBe(contentHash('case/1', { input: { kind: 'value', value: 'Hello' } }));
});

test.each([
  ['cases.csv', 'id,persona,scenario\na,worker,diet', /no column "input"/],
  ['cases.csv', 'input,persona,scenario\n,worker,diet', /row 2: Its input is empty/],
  ['cases.csv', 'brief.persona,brief.scenario\nA worker,', /row 2: brief needs "scenario"/],
  ['cases.csv', 'brief.persona,brief.scenario,brief.hiden facts\na,b,c', /"brief.hiden_facts" is not a part/],
  ['cases.csv', 'brief.persona,brief.scenario,Hidden facts\na,b,c', /Give it as brief.hiddenFacts/],
  ['cases.yaml', [{ brief: BRIEF, adversarial: true }], /Give it as brief.adversarial/],
  ['cases.yaml', [{ brief: BRIEF, input: 'Hello' }], /both a brief and an input/],
  ['cases.yaml', [{ brief: 'Be a patient.' }], /not an object/],
  ['cases.yaml', [{ brief: { ...BRIEF, hiddenFact: ['x'] } }], /line 1: .*Did you mean "hiddenFacts"/],
  ['cases.yaml', [{ brief: { ...BRIEF, maxTurns: 101 } }], /brief.maxTurns cannot be 101/],
  ['cases.yaml', [{ brief: { ...BRIEF, hiddenFacts: [{ fact: 'x', cues: '?' }] } }], /a letter or digit/],
])('%s with %j is refused', async (file, content, message) => {
  await expect(load(file, content)).rejects.toThrow(message);
});

test.each([
  [{ suite: { patient: 'actor' } }, /need a model to play the patient: There is no model named "actor"/],
  [{ targets: { logged: { recorded: 'reply' } } }, /recorded, so it cannot answer/],
  [{ cases: [{ id: 'fixed', input: 'Hello' }, { brief: BRIEF }] }, /needs `hiddenFacts`.*lack: fixed\./],
  [{ criteria: { both: { check: { uncovered: 'all', maxLength: 9 } } } }, /without other keys/],
])('%j is refused before any call', async (options, message) => {
  const { project, patient } = await simulated(options);
  const { code, stderr } = await project.cli(['run']);
  expect([code, patient.requests]).toEqual([2, []]);
  expect(stderr.replace(/\s+/g, ' ')).toMatch(message);
});
