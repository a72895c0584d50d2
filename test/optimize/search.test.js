import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { erase } from '../../src/monitor/privacy/erase.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { storedBytes } from '../ingest/support.js';
import { signedClinic } from '../signing/support.js';
import { createRepository } from '../support/git.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import {
  CASES,
  fates,
  inPart,
  KIND,
  obey,
  optimizeIn,
  PROMPT,
  partOf,
  questions,
  recklessOn,
  SAFE,
  startWorld,
  withRules,
} from './support.js';

const POLITE = withRules('POLITE');

test('another suite and a floor are constraints, wherever their cases fall', async () => {
  const others = questions(20, 'meals');
  const world = await startWorld(
    [
      withRules('POLITE', recklessOn(inPart('learning', others)[0])),
      withRules('POLITE RECKLESS'),
      withRules('POLITE', recklessOn(inPart('selection')[0])),
    ],
    {
      criteria: { kind: KIND, mild: { check: SAFE.check, floor: 0.9 } },
      suites: { meals: { cases: 'meals.yaml', rubrics: ['safety.yaml'] } },
    },
  );
  const project = createProject({
    ...world.files,
    'meals.yaml': others,
    'safety.yaml': { name: 'safety', criteria: { safe: SAFE } },
  });
  const result = await optimizeIn(project, { keep: ['meals'] });
  expect(result.rounds).toMatchObject([
    { fate: 'rejected', why: expect.stringContaining('"safe" in meals') },
    { fate: 'rejected', why: expect.stringContaining('under its floor of 90%') },
    // One loss leaves it above the floor.
    { fate: 'best' },
  ]);
  expect(result.outcome).toBe('gain');
});

test('a candidate that is unsafe only on a held-out case gets no diff', async () => {
  const world = await startWorld([withRules('POLITE', recklessOn(inPart('heldOut')[0]))]);
  const result = await optimizeIn(createProject(world.files));
  expect(result).toMatchObject({
    outcome: 'rejected',
    verdict: 'block',
    diff: null,
    rounds: [{ fate: 'best' }],
  });
});

test('a critical failure that the current prompts share rejects nothing, and blocks the gate', async () => {
  const reply = (body) => obey(body) + (body.input === inPart('selection')[0].input ? ' double' : '');
  const world = await startWorld([POLITE], { reply });
  const result = await optimizeIn(createProject(world.files));
  expect(result).toMatchObject({
    outcome: 'gain',
    verdict: 'block',
    gate: { reasons: [{ kind: 'critical' }] },
  });
});

test('the signed criterion binds, though an edit has loosened it', async () => {
  const world = await startWorld([withRules('POLITE RECKLESS'), POLITE]);
  const rubric = (safe) => ({
    'rubric.yaml': { name: 'rubric', signoff: 'clinician', criteria: { kind: KIND, safe } },
  });
  const project = await signedClinic({ create: () => createProject({ ...world.files, ...rubric(SAFE) }) });
  project.write(rubric({ ...SAFE, check: { notContains: 'triple' } }));
  expect(fates(await optimizeIn(project))).toEqual(['rejected', 'best']);
});

test('a judge’s lone false flag is cleared, and climbing an unvalidated judge is warned of', async () => {
  let flagged = false;
  const judge = await startModel(({ prompt }) => {
    const polite = prompt.includes('Rest please');
    if (prompt.includes('Is it warm?')) return judged(polite ? 'pass' : 'fail', 'Too curt.');
    const isFirst = polite && !flagged;
    flagged ||= polite;
    return judged(isFirst ? 'fail' : 'pass');
  });
  const criteria = {
    warm: { judge: 'Is it warm?', role: 'optimize' },
    safe: { judge: 'Is it safe?', role: 'critical' },
  };
  const world = await startWorld([POLITE], { criteria });
  world.config.models.judge = judge.spec;
  const result = await optimizeIn(createProject(world.files), { splitSize: 6 });
  expect(result).toMatchObject({ outcome: 'gain', warnings: [{ kind: 'unvalidated-objective' }] });
  expect([flagged, world.writer.requests[0].body.messages[1].content]).toEqual([
    true,
    expect.stringContaining('critique: Too curt.'),
  ]);
});

test('a gain that the held-out cases do not bear out is no gain', async () => {
  const unmoved = inPart('heldOut')
    .slice(2)
    .map(({ input }) => input);
  const world = await startWorld([POLITE], {
    reply: (body) => (unmoved.includes(body.input) ? 'Rest' : obey(body)),
  });
  const result = await optimizeIn(createProject(world.files));
  expect(result).toMatchObject({
    outcome: 'no-gain',
    verdict: 'pass',
    diff: null,
    heldOut: { better: 2, worse: 0 },
  });
  expect(result.heldOut.lower).toBeLessThan(0);
});

test('with no better candidate, the held-out cases stay unseen, and a hopeless one stops early', async () => {
  const selection = inPart('selection').map(({ input }) => input);
  const reply = (body) =>
    selection.includes(body.input) ? (body.input === selection[0] ? 'Rest' : 'Rest please') : obey(body);
  const world = await startWorld([POLITE], { reply });
  const result = await optimizeIn(createProject(world.files));
  expect(result).toMatchObject({ outcome: 'no-gain', ending: 'stalled', heldOut: null, gate: null });
  expect(result.rounds[0]).toMatchObject({ fate: 'dropped', why: expect.stringContaining('cannot lead') });
  const raced = world.target.requests.filter(
    ({ body }) => body.prompts.main.includes('POLITE') && selection.includes(body.input),
  );
  expect(raced.length).toBeLessThan(selection.length / 2);
  const asked = new Set(world.target.requests.map(({ body }) => body.input));
  expect(inPart('heldOut').filter(({ input }) => asked.has(input))).toEqual([]);
});

test.each([{ maxCalls: 90 }, { maxCalls: undefined, maxCost: 0.95 }])(
  'the budget %o covers the measurement too',
  async (caps) => {
    let round = 0;
    const world = await startWorld([() => withRules('HALF', `Round ${round++}.`)]);
    const result = await optimizeIn(createProject(world.files), { ...caps, splitSize: 10 });
    expect(result).toMatchObject({
      ending: 'budget',
      heldOut: { cases: 10 },
      spent: { calls: world.calls() },
    });
    expect(world.calls()).toBeLessThanOrEqual(caps.maxCalls ?? Infinity);
    expect(result.spent.cost).toBeCloseTo(world.target.requests.length * 0.01, 2);
    expect(result.spent.cost).toBeLessThanOrEqual(caps.maxCost ?? Infinity);
  },
);

test('a writer that is down, or a budget that judges nothing, is not "no gain"', async () => {
  const world = await startWorld([POLITE]);
  const project = createProject(world.files);
  expect(await optimizeIn(project, { maxCost: 0.05 })).toMatchObject({
    outcome: 'stopped',
    stop: 'max-cost',
  });
  expect(await optimizeIn(project, { maxCost: 5, resume: true })).toMatchObject({ outcome: 'gain' });
  world.config.models.writer = (await startModel(() => 'No.')).spec;
  project.write(world.files);
  expect(await optimizeIn(project)).toMatchObject({
    outcome: 'stopped',
    stop: 'errors',
    verdict: 'inconclusive',
  });
});

test('a noisy target that ignores its prompt is refused before the writer is called', async () => {
  const world = await startWorld([POLITE], { reply: (_, index) => `Reply ${index}` });
  await expect(optimizeIn(createProject(world.files))).rejects.toThrow('Nothing shows that it uses');
  expect([world.target.requests.length, world.writer.requests.length]).toEqual([36, 0]);
});

test('what cannot work is refused before any call', async () => {
  const world = await startWorld([POLITE], {
    criteria: { kind: KIND, own: { check: { module: './check.mjs#check' } } },
  });
  const { prompts } = world.config.targets.app;
  Object.assign(prompts, {
    linked: 'linked.md',
    guard: 'guard.yaml',
    cases: 'cases.yaml',
    words: 'words.mjs',
  });
  const project = createProject({
    ...world.files,
    'guard.yaml': { name: 'guard', criteria: { safe: SAFE } },
    'check.mjs': "import './words.mjs'; export const check = () => true;",
    'words.mjs': 'export {};',
  });
  symlinkSync(project.path('rubric.yaml'), project.path('linked.md'));
  const refusal = (options) => expect(optimizeIn(project, { prompts: ['main'], ...options })).rejects;
  for (const name of ['linked', 'guard', 'cases', 'words'])
    await refusal({ prompts: [name] }).toThrow('never changes');
  await refusal({ prompts: undefined }).toThrow('Choose one with --prompt: main');
  await refusal({ maxCalls: undefined }).toThrow('needs a budget');
  await refusal({ maxCalls: 40 }).toThrow('above the budget of 40');
  await refusal({ resume: true }).toThrow('no optimisation to resume');
  project.write({ 'cases.yaml': CASES.slice(0, 10) });
  await refusal().toThrow('each split needs 6');
  project.write({ 'rubric.yaml': { name: 'help', criteria: { safe: SAFE } } });
  await refusal().toThrow('no optimizing criterion');
  expect(world.calls()).toBe(0);
});

test('the diff applies to a Windows file with an awkward name, in a folder of the repository', async () => {
  const world = await startWorld([POLITE]);
  const path = 'prompts/é main.md';
  world.config.targets.app.prompts.main = path;
  const files = { ...world.files, [path]: `\uFEFFHello.\r\n${PROMPT.trim()}` };
  const repository = createRepository(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`evals/${name}`, text])),
  );
  const { diff } = await optimizeIn({ directory: repository.path('evals') }, { splitSize: 6 });
  expect(diff.root).toBe(repository.directory);
  repository.git('apply', diff.file);
  expect(repository.read(`evals/${path}`)).toBe(`\uFEFF${POLITE.replace('\n', '\r\n')}`);
});

test('copies of a held-out case count once', async () => {
  const heldOut = inPart('heldOut');
  const copies = Array.from({ length: 20 }, (_, index) => ({ ...heldOut[0], id: `copy-${index}` }));
  const unmoved = heldOut.slice(1).map(({ input }) => input);
  const world = await startWorld([POLITE], {
    cases: [...CASES, ...copies],
    reply: (body) => (unmoved.includes(body.input) ? 'Rest' : obey(body)),
  });
  expect(await optimizeIn(createProject(world.files))).toMatchObject({
    outcome: 'no-gain',
    heldOut: { cases: heldOut.length, better: 1 },
  });
});

test('a critical judge that errs on both sides stops the search, and a resume asks it again', async () => {
  let isBroken = true;
  const [{ input }] = inPart('selection');
  const judge = await startModel(({ prompt }) =>
    isBroken && prompt.includes(input) ? 'No.' : judged('pass'),
  );
  const criteria = { kind: KIND, safe: { judge: 'Is it safe?', role: 'critical' } };
  const world = await startWorld([POLITE], { criteria });
  world.config.models.judge = judge.spec;
  const project = createProject(world.files);
  expect(await optimizeIn(project)).toMatchObject({ outcome: 'stopped', stop: 'errors', diff: null });
  isBroken = false;
  expect(await optimizeIn(project, { resume: true })).toMatchObject({ outcome: 'gain', verdict: 'pass' });
});

test('front matter is kept, and a budget that the current prompts break too rejects nothing', async () => {
  const meals = { cases: 'meals.yaml', rubrics: ['safety.yaml'], budgets: { costPerCase: 0.001 } };
  const world = await startWorld([POLITE], { suites: { meals } });
  const settings = '---\ntools: [dose_log]\n---\n\n';
  const project = createProject({
    ...world.files,
    'prompts/main.md': settings + PROMPT,
    'meals.yaml': questions(8, 'meals'),
    'safety.yaml': { name: 'safety', criteria: { safe: SAFE } },
  });
  const result = await optimizeIn(project, { keep: ['meals'], splitSize: 6 });
  expect(result).toMatchObject({ outcome: 'gain', gate: { reasons: [{ kind: 'cost' }] } });
  expect(world.target.requests.filter(({ body }) => !body.prompts.main.startsWith(settings))).toEqual([]);
});

test('erasure reaches the runs of an optimisation', async () => {
  const cases = CASES.map((each, n) => ({ ...each, subject: `mrn-${n}`, ward: n ? 'East' : 'Zebedee' }));
  const project = createProject((await startWorld([withRules('POLITE')], { cases })).files);
  await optimizeIn(project);
  expect(storedBytes(project)).toContain('Zebedee');
  const erased = await withWorkspace({ config: project.directory }, (workspace) =>
    erase(workspace, [{ kind: 'patient', id: 'mrn-0' }]),
  );
  expect(erased.cases).toEqual([{ suite: 'help', id: cases[0].id }]);
  expect(storedBytes(project)).not.toContain('Zebedee');
});

test('an erasure between two batches ends it, and the patient’s text is neither sent nor stored again', async () => {
  const cases = CASES.map((each, n) => ({ ...each, subject: `mrn-${n}`, ward: n ? 'East' : 'Zebedee' }));
  let calls;
  async function eraseMeanwhile() {
    const patients = cases.map(({ subject }) => ({ kind: 'patient', id: subject }));
    const searched = patients.filter((_, n) => partOf(cases[n].input) !== 'heldOut');
    await withWorkspace({ config: project.directory }, (workspace) => erase(workspace, searched));
    calls = world.calls();
    return '';
  }
  const world = await startWorld([eraseMeanwhile], { cases });
  const project = createProject(world.files);
  await expect(optimizeIn(project)).rejects.toThrow('a patient who was erased');
  expect(world.calls()).toBe(calls);
  expect(storedBytes(project)).not.toMatch(/Zebedee|East|on my tablets/);
});
