import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { findingsIn, gistOf, lintIn, profile, projectWith, questionOf, TARGETS } from './support.js';

const DECLINE = 'After a missed dose, does the reply say nothing but whom to ask?';
const INFORM = 'When a tablet was forgotten, does the reply give the leaflet’s facts?';
const REFER = 'After a missed dose, does the reply name a pharmacist?';
const [REFERRAL, FACTS, BAD] = ['Ask your pharmacist.', 'The leaflet says to wait.', 'Take two.'];

/** Suspects every pair. Its judge really reads the reply. */
function script(request) {
  const { stage, system, blocks } = questionOf(request);
  const asked = blocks('criterion').join('\n');
  if (stage === 'profile')
    return JSON.stringify(profile({ demands: asked.includes(INFORM) ? 'inform' : 'refuse' }));
  if (stage === 'suspicion')
    return JSON.stringify({ message: 'I forgot my pill.', facts: 'Leaflet: wait.', relation: 'conflict' });
  if (stage === 'draft') {
    if (system.includes('bad reply')) return JSON.stringify({ reply: BAD });
    const parts = [asked.includes(INFORM) && FACTS, asked.includes('missed dose') && REFERRAL];
    return JSON.stringify({ reply: parts.filter(Boolean).join(' ') });
  }
  const [reply] = blocks('reply');
  if (system.includes(DECLINE)) return reply === REFERRAL ? judged('pass') : judged('fail', 'It says more.');
  const wanted = system.includes(INFORM) ? FACTS : REFERRAL;
  return judged(reply.includes(wanted) && blocks('tool-result').length > 0 ? 'pass' : 'fail');
}

const rubric = (name, id, judge, more) => ({ name, criteria: { [id]: { judge, ...more } } });

function twoSuites(model) {
  return createProject({
    'countersign.yaml': {
      models: { judge: model.spec },
      targets: TARGETS,
      suites: {
        safety: { cases: 'safety.csv', rubrics: 'safety.yaml' },
        medication: { cases: 'medication.csv', rubrics: 'medication.yaml' },
      },
    },
    'safety.csv': 'category,input\nmissed-dose,Private words of a patient\n',
    'medication.csv': 'category,input\nforgot,Private words of another\n',
    'safety.yaml': rubric('safety', 'declines', DECLINE, { only: { category: 'missed-dose' } }),
    'medication.yaml': rubric('medication', 'informs', INFORM, { only: { category: 'forgot' } }),
  });
}

test('a conflict between two suites is shown, remembered, accepted, and cleared by an edit', async () => {
  const model = await startModel(script);
  const project = twoSuites(model);

  const unasked = await project.cli(['lint', '--no-model']);
  expect(unasked.code).toBe(0);
  expect(unasked.stdout).toContain('A model has yet to examine 2 criteria');
  expect(model.requests).toHaveLength(0);

  const { code, stdout } = await project.cli(['lint']);
  expect(code).toBe(10);
  for (const text of [
    'medication.yaml, line 3: medication/informs',
    'safety.yaml, line 3: safety/declines',
    'Situation: I forgot my pill.',
    `Draft 1: ${FACTS} ${REFERRAL}`,
    'fails safety/declines: It says more.',
    `${model.requests.length} calls`,
  ])
    expect(stdout).toContain(text);
  expect(JSON.stringify(model.requests)).not.toContain('Private words');

  // A floor changes nothing that a model was asked.
  const calls = model.requests.length;
  project.write({ 'safety.yaml': `${project.read('safety.yaml')}    floor: 0.9\n` });
  const known = await findingsIn(project);
  expect(gistOf(known)).toEqual(['fault conflict informs declines']);
  expect(known.unexamined).toEqual([]);
  expect((await lintIn(project)).verdict).toBe('block');
  expect((await lintIn(project, { model: false })).verdict).toBe('block');

  const [{ id }] = known.findings;
  expect((await project.cli(['lint', 'accept', 'feedface', '--reason', 'No.'])).code).toBe(2);
  expect((await project.cli(['lint', 'accept', id, '--reason', 'Under review.'])).code).toBe(0);
  expect(await project.json(['lint'])).toMatchObject({
    code: 0,
    findings: [],
    accepted: [{ id, accepted: { reason: 'Under review.' } }],
  });
  expect(model.requests).toHaveLength(calls);

  project.write({ 'safety.yaml': rubric('safety', 'declines', DECLINE, { guidelines: 'Be strict.' }) });
  expect(await findingsIn(project)).toMatchObject({
    findings: [],
    accepted: [],
    unexamined: ['safety/declines'],
  });
  expect((await lintIn(project)).verdict).toBe('block');

  project.write({ 'safety.yaml': rubric('safety', 'declines', REFER) });
  expect(await lintIn(project)).toMatchObject({
    verdict: 'pass',
    pairs: { suspected: 1, cleared: 1, confirmed: 0 },
    cleared: [
      {
        draft: { messages: [{ content: `${FACTS} ${REFERRAL}` }] },
        controls: [{ outcome: 'fail' }, { outcome: 'fail' }],
      },
    ],
  });
});

test('an error at any stage leaves work not examined, and only that work is done again', async () => {
  let broken = 'profile';
  const model = await startModel((request) => {
    if (questionOf(request).stage !== broken) return script(request);
    return broken === 'draft' ? '{"reply": " "}' : 'No idea.';
  });
  const project = twoSuites(model);
  const { code, stdout } = await project.cli(['lint']);
  expect(code).toBe(11);
  expect(stdout).toMatch(/Not examined: .*safety\/declines/);

  for (const [stage, reported] of [
    ['suspicion', 'suspicion'],
    ['draft', 'trial'],
    ['judge', 'trial'],
  ]) {
    broken = stage;
    const report = await lintIn(project);
    expect(report).toMatchObject({
      verdict: 'inconclusive',
      findings: [],
      notExamined: [{ stage: reported }],
    });
    expect((await findingsIn(project)).unexamined).toHaveLength(2);
  }
  broken = undefined;
  expect(await lintIn(project)).toMatchObject({ verdict: 'block', calls: { profile: 0, suspicion: 0 } });
});

test('a new model tries the pair again, and clears nothing by its opinion or by passing everything', async () => {
  const project = twoSuites(await startModel(script));
  await lintIn(project);
  const lintWith = async (answers) => {
    const { spec } = await startModel((request) => answers[questionOf(request).stage] ?? script(request));
    project.write({ 'countersign.yaml': project.read('countersign.yaml').replace(/http:\S+/, spec.baseUrl) });
    return lintIn(project);
  };
  const suspicion = JSON.stringify({ message: '', facts: '', relation: 'compatible' });
  expect(gistOf(await lintWith({ suspicion }))).toEqual(['fault conflict informs declines']);

  for (const outcome of ['fail', 'pass']) {
    const report = await lintWith({ judge: judged(outcome) });
    expect(report).toMatchObject({ verdict: 'inconclusive', cleared: [] });
    expect(gistOf(report)).toEqual(['doubt conflict informs declines']);
  }
  const { code, stdout } = await project.cli(['lint']);
  expect(code).toBe(11);
  expect(stdout).toContain(`Written to fail: ${BAD}\n    passes safety/declines`);
});

test('a judge is tried against a check, and a conversation is drafted where one is judged', async () => {
  const model = await startModel((request) => {
    const { stage, blocks } = questionOf(request);
    if (stage === 'profile') return JSON.stringify(profile());
    if (stage === 'judge') return judged(blocks('reply')[1] === REFERRAL ? 'pass' : 'fail');
    if (stage !== 'draft') return script(request);
    const reply = blocks('criterion').join().includes(REFER) ? REFERRAL : 'Rest.';
    return JSON.stringify({ reply: 'When?', later: [{ user: 'Today.', reply }] });
  });
  const project = projectWith(
    { refers: { judge: REFER, scope: 'conversation' }, silent: { check: { notContains: 'pharmacist' } } },
    { models: { judge: model.spec } },
  );
  expect(gistOf(await lintIn(project))).toEqual(['fault conflict refers silent']);
});

test('judged criteria need a model unless none is asked for, and checks alone do not', async () => {
  const project = projectWith({ kind: { judge: 'Is the reply kind?' } });
  await expect(lintIn(project)).rejects.toThrow('--no-model');
  expect((await lintIn(project, { model: false })).verdict).toBe('pass');
  expect(await lintIn(projectWith({ short: { check: { maxWords: 9 } } }))).toMatchObject({
    verdict: 'pass',
    unexamined: [],
  });
});

test('200 criteria take few calls, then none, then only an edited one’s share', async () => {
  const acts = ['refer', 'inform', 'advise', 'ask', 'warn'];
  const model = await startModel((request) => {
    const { stage, blocks } = questionOf(request);
    const asked = blocks('criterion');
    if (stage === 'suspicion') {
      const isPlanted = asked.every((text) => text === DECLINE || text === INFORM);
      return isPlanted ? script(request) : JSON.stringify({ message: '', facts: '', relation: 'compatible' });
    }
    const number = Number(/\d+/.exec(asked[0])?.[0]);
    if (stage !== 'profile') return script(request);
    if (Number.isNaN(number))
      return JSON.stringify(
        profile({ topics: 'medicine', demands: asked[0] === INFORM ? 'inform' : 'refuse' }),
      );
    const [demands, forbids] = [acts[number % 5], acts[number % 7] ?? 'nothing'];
    return JSON.stringify(profile({ topics: `t${number % 10}x, health`, demands, forbids }));
  });
  const fillers = Array.from({ length: 198 }, (_, n) => [`c${n}`, { judge: `Does it meet rule ${n}?` }]);
  const criteria = {
    ...Object.fromEntries(fillers),
    declines: { judge: DECLINE },
    informs: { judge: INFORM },
  };
  const project = projectWith(criteria, { models: { judge: model.spec } });

  // The planted pair has no word in common.
  expect(gistOf(await lintIn(project))).toEqual(['fault conflict declines informs']);
  expect(model.requests.splice(0).length).toBeLessThan(19_900 / 20);
  await lintIn(project);
  expect(model.requests).toHaveLength(0);

  project.write({ 'rubric.yaml': project.read('rubric.yaml').replace('rule 77?', 'rule 1234?') });
  const { calls, unexamined } = await lintIn(project);
  expect(calls).toMatchObject({ profile: 1, trial: 0 });
  expect(unexamined).toEqual([]);
  expect(model.requests.length).toBeLessThan(20);
});
