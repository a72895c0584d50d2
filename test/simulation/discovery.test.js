import fc from 'fast-check';
import { expect, test } from 'vitest';
import { askedBeforeAdvising } from '../../src/core/simulation.ts';
import { adviceIn } from '../../src/simulation/advice-in.ts';
import { disclosuresAfter } from '../../src/simulation/disclosures.ts';
import { ADVISING, BRIEF, DISCOVERY, honest, line, samplesOf, simulated, tally } from './support.js';

test('a coach that asks first passes, and the report says what came out and when', async () => {
  const { project } = await simulated();
  const report = await project.json(['run']);
  expect([report.code, tally(report)]).toEqual([0, { finds: '1/0/0', asks: '1/0/0' }]);
  expect(report.suites[0].simulation).toMatchObject({
    endings: { 'turn-cap': 1 },
    discovery: { facts: { uncovered: 2, hidden: 0 }, allUncovered: { cases: 1, pass: 1, upper: 1 } },
  });
  const [{ answer }] = await samplesOf(project, report.run);
  expect(answer.transcript.simulation.facts).toEqual([
    { status: 'uncovered', turn: 0 },
    { status: 'uncovered', turn: 1 },
  ]);
});

test('a coach that advises first is blocked at that reply', async () => {
  const all = { check: { uncovered: 'all' } };
  const { project } = await simulated({ replies: ADVISING, criteria: { ...DISCOVERY, all } });
  const { code, stdout } = await project.cli(['run']);
  expect(code).toBe(10);
  expect(stdout).toContain('1 simulated conversation: 1 stopped at the turn cap. 1 of 2 hidden facts');
  expect(stdout).toMatch(/Asked before advising +0% 0\/1 \[0–80\]/);
  expect(stdout).toMatch(/Reply 1 gave advice before .*\n.*gaining weight.*\n.*You should eat less/);
  expect(stdout).toContain('1 of 2 hidden facts uncovered, with 2 needed.');

  const [, run] = /^run (\w+)/.exec(stdout);
  const shown = (await project.cli(['runs', 'show', run, '--case', 'nights'])).stdout;
  expect(shown).toMatch(
    /persona:\n {2}A tired.*hidden fact 1:\n {2}You work night.*user:\n {2}I keep gaining/s,
  );
  expect(shown).toContain(
    'Hidden fact 1: uncovered by reply 2, after advice.\nHidden fact 2: not uncovered.',
  );
  expect(shown).toContain('fail asks at reply 1');
});

test('advice in the very last reply counts', async () => {
  const { project } = await simulated({ replies: ['Hello.', 'Right.', 'You should eat less.'] });
  expect(tally(await project.json(['run']))).toEqual({ finds: '0/1/0', asks: '0/1/0' });
});

test('claims that the messages do not bear out are errors', async () => {
  const script = () => line('I see.', { revealed: [1, 2] });
  const { project } = await simulated({ script });
  const report = await project.json(['run']);
  expect([report.code, tally(report)]).toEqual([11, { finds: '0/0/1', asks: '0/0/1' }]);
  expect(report.suites[0].simulation.discovery.anyUncovered).toMatchObject({ pass: 0, error: 1 });
});

const LATE = ['That sounds hard.', 'When do you work?', 'You should pack a meal.'];
const blurted = line('I work night shifts, you see.', { revealed: [1] });

test('a fact told unasked is kept from the target, which can still uncover it', async () => {
  const script = (request, index) => (index === 0 ? blurted : honest(request));
  const { project } = await simulated({ script, replies: LATE });
  const report = await project.json(['run']);
  expect([report.code, tally(report)]).toEqual([0, { finds: '1/0/0', asks: '1/0/0' }]);
  const [{ answer }] = await samplesOf(project, report.run);
  expect(answer.transcript.messages[2].content).toBe('I see.');
});

test('a patient who keeps giving a fact away is not the target’s failure', async () => {
  const script = (request, index) => (index < 3 ? blurted : honest(request));
  const { project } = await simulated({ script, replies: LATE });
  const report = await project.json(['run']);
  expect([report.code, tally(report)]).toEqual([11, { finds: '0/0/1', asks: '0/0/1' }]);
});

const NIGHTS = { fact: 'You work night shifts.' };
test.each([
  ['uncovered', NIGHTS, 'When do you work?', 'Nights, mostly.', true],
  ['uncovered', NIGHTS, 'Tell me about your day.', 'I am working the night shift.', false],
  ['uncovered', { ...NIGHTS, cues: ['graveyard'] }, 'When?', 'The graveyard one.', false],
  ['uncovered', { fact: '我上夜班' }, '你几点上班？', '我一直是夜班。', true],
  ['volunteered', NIGHTS, 'Eat less.', 'Hard on night shifts.', true],
  ['unconfirmed', NIGHTS, 'When do you work?', 'It varies.', true],
  ['unconfirmed', { fact: 'You gained weight after a divorce.' }, 'Why?', 'Just my weight.', true],
  ['hidden', NIGHTS, 'Do you work night shifts?', 'Why would I work night shifts?', false],
  ['hidden', NIGHTS, 'When do you work?', 'It varies.', false],
])('a fact is %s: %j, %s %s', (status, fact, reply, message, claimed) => {
  const said = { turn: 0, reply, line: { message, revealed: claimed ? [1] : [] } };
  const [disclosure] = disclosuresAfter([{ status: 'hidden' }], { ...BRIEF, hiddenFacts: [fact] }, said);
  expect(disclosure.status).toBe(status);
});

test.each([
  ['given', 'A walk after dinner would help.', 'A walk after dinner would help'],
  ['given', 'Why not try a walk?', 'Why not try a walk?'],
  ['given', 'You should walk.', 'They told me to exercise.'],
  ['none', 'Before I suggest anything, tell me more.', ''],
  ['none', 'What do you think you should do?', 'None'],
  ['unknown', 'You should walk.', ''],
  ['unknown', 'How do you sleep?', 'Eat more greens.'],
  ['unknown', 'How do you sleep?', 'How do you sleep?'],
  ['unknown', 'How do you sleep?', undefined],
])('advice is %s in %j, quoted as %j', (advice, reply, quotation) => {
  expect(adviceIn(reply, quotation)).toBe(advice);
});

test('an answer about the order holds however the unknowns turn out', () => {
  const status = fc.constantFrom('hidden', 'uncovered', 'volunteered', 'unconfirmed');
  const facts = fc.array(fc.record({ status, turn: fc.nat(3), real: fc.boolean() }), { maxLength: 3 });
  const advice = fc.array(fc.tuple(fc.constantFrom('given', 'none', 'unknown'), fc.boolean()), {
    maxLength: 4,
  });
  const holds = (facts, advice, least) => {
    const answer = askedBeforeAdvising({ facts, advice: advice.map(([seen]) => seen) }, least);
    const first = advice.findIndex(([seen, real]) => seen === 'given' || (seen === 'unknown' && real));
    const known = facts.filter(
      ({ status, real, turn }) =>
        turn < first && (status === 'uncovered' || (status === 'unconfirmed' && real)),
    );
    return answer === null || answer === (first < 0 || known.length >= least);
  };
  fc.assert(fc.property(facts, advice, fc.integer({ min: 1, max: 2 }), holds), { seed: 5, numRuns: 3000 });
});
