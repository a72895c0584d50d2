import { expect, test } from 'vitest';
import { startModel } from '../support/servers.js';
import { ADVISING, BRIEF, coach, DISCOVERY, samplesOf, simulated, tally } from './support.js';

const STRICT = { asks: { check: { askedBeforeAdvising: true }, regression: 'strict' } };

test('the gate confirms a regression from the baseline in fresh conversations, and compare shows it', async () => {
  const { project } = await simulated({ criteria: STRICT });
  const accepted = await project.json(['baseline', 'accept']);
  expect((await project.json(['gate'])).code).toBe(0);

  project.write({ 'coach.mjs': coach(ADVISING) });
  const gate = await project.json(['gate']);
  expect([gate.code, gate.reasons[0]]).toMatchObject([10, { category: 'diet', criterion: 'asks' }]);
  const samples = await samplesOf(project, gate.run);
  expect(samples.length).toBeGreaterThan(2);
  expect(gate.spent.tokens).toBe(samples.length * 2 * 120);
  expect(gate.suites[0].simulation.endings['turn-cap']).toBe(1);
  expect((await project.json(['gate', '--from', gate.run])).suites).toEqual(gate.suites);

  const { cells } = await project.json(['compare', accepted.run, gate.run]);
  expect(cells[0].differences[0]).toMatchObject({ worse: 1, better: 0 });
});

test('regrading calls no patient, and another patient model makes other cases', async () => {
  const cases = [{ id: 'nights', brief: BRIEF }];
  const { project, patient, config } = await simulated({ replies: ADVISING, criteria: STRICT, cases });
  const { run } = await project.json(['run']);
  project.write({ 'rubric.yaml': { name: 'coaching', criteria: DISCOVERY } });
  const regraded = await project.json(['run', '--regrade', run]);
  expect(tally(regraded)).toEqual({ finds: '1/0/0', asks: '0/1/0' });
  expect([regraded.spent.tokens, patient.requests.length]).toEqual([0, 2]);

  project.write({
    'countersign.yaml': { ...config, models: { patient: { ...patient.spec, model: 'other' } } },
  });
  const { code, stderr } = await project.cli(['run', '--resume']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('the cases of suite "coaching"')]);
  expect((await project.json(['run', '--regrade', run])).code).toBe(11);
});

test('a plan counts every turn of the patient and the judge', async () => {
  const judge = await startModel(() => '');
  const { project, patient } = await simulated({
    models: { judge: { ...judge.spec, price: { input: 0, output: 0 } } },
    criteria: { kind: { judge: 'Kind?' }, plans: { judge: 'Plans?', scope: 'conversation' } },
  });
  const plan = await project.json(['run', '--plan']);
  expect(plan).toMatchObject({ calls: { screening: 1 }, patientCalls: 3, judgeCalls: 4, seconds: 20 });
  expect(plan.knownCost).toBeGreaterThan(1);
  expect(patient.requests).toEqual([]);
});

test('a conversation that broke off can be read and exported', async () => {
  const { project } = await simulated({ replies: ['When do you work?', null] });
  const { run } = await project.json(['run']);
  const { stdout } = await project.cli(['runs', 'show', run, '--case', 'nights']);
  expect(stdout).toMatch(/When do you work.*Night shifts, mostly.*fell over.*broken off by the target/s);
  await project.cli(['export', run, '--out', 'run.csv']);
  expect(project.read('run.csv')).toMatch(
    /crashed,"user: I keep gaining.*Night shifts, mostly.*target-failed,"You work night shifts. \(uncovered by reply 1, before any advice\)/s,
  );
});
