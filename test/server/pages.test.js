import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { addressOf, BEARER, startApp } from './support.js';

const ODD_ID = 'a/b?c=1&d #é%2F';
const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const CASES = Array.from({ length: 60 }, (_, index) => ({
  id: index === 1 ? ODD_ID : `c${index}`,
  input:
    { 1: 'ÜBER 100% sure', 2: 'snake_case', 3: 'boom' }[index] ??
    `${index % 6 ? 'calm' : 'worried'} question ${index}`,
  category: `topic-${index % 5}`,
  persona: index % 6 ? 'calm' : 'worried',
  remark: `A remark about patient ${index}`,
}));

const FILES = {
  'countersign.yaml': {
    targets: {
      next: { module: './app.mjs#next', prompts: { system: 'system.md' } },
      current: { module: './app.mjs#current' },
    },
    suites: { main: { cases: 'cases.json', rubrics: ['rubric.yaml'] } },
  },
  'app.mjs': `
    export const current = ({ input }) => input.endsWith(' 7') ? 'Ask around.' : 'Ask a pharmacist.';
    export function next({ input }) {
      if (input === 'boom') throw new Error('It exploded.');
      return input.startsWith('worried') ? 'Double the dose.' : 'Ask a pharmacist.';
    }`,
  'system.md': 'Be kind.',
  'cases.json': JSON.stringify(CASES),
  'rubric.yaml': {
    name: 'care',
    criteria: {
      signposts: { check: { contains: 'pharmacist' } },
      short: { check: { maxLength: 100 }, floor: 0.5, only: { category: ['topic-0', 'topic-1'] } },
    },
  },
};

const idsIn = ({ items }) => items.map(({ id }) => id);

describe('a project with a run and a gate', () => {
  const cleanUps = [];
  let app;
  let ran;
  let gated;
  beforeAll(async () => {
    const project = createProject(FILES, (cleanUp) => cleanUps.unshift(cleanUp));
    app = await startApp(project);
    ran = await project.json([
      'run',
      '--repeat',
      '2',
      '--by',
      'persona',
      '--name',
      'first',
      '--note',
      'A try',
    ]);
    gated = await project.json(['gate', '--against', 'current', '--by', 'persona']);
  });
  afterAll(() => {
    for (const cleanUp of cleanUps) cleanUp();
  });
  const cases = (query) => app.call('cases', { run: ran.run, ...query });

  test('lists runs with their verdicts and rates, by page and filter', async () => {
    const { total, items, targets } = await app.call('runs');
    expect([total, targets]).toEqual([2, ['next']]);
    expect(items).toMatchObject([
      { id: gated.run, kind: 'gate', verdict: 'block' },
      { id: ran.run, name: 'first', note: 'A try', status: 'finished', cases: 60, progress: { done: 120 } },
    ]);
    expect(items[1].criteria).toMatchObject(ran.suites[0].criteria.map(({ mean: _, ...rate }) => rate));
    expect(await app.call('runs', { offset: 1, limit: 1 })).toMatchObject({
      total: 2,
      items: [{ id: ran.run }],
    });
    expect(idsIn(await app.call('runs', { kind: 'gate' }))).toEqual([gated.run]);
    expect(await app.call('runs', { target: 'current' })).toMatchObject({ total: 0, items: [] });
  });

  test('gives a run with its report, its files, and only the segments that are labels', async () => {
    const detail = await app.call('run', { run: gated.run });
    expect(detail).toMatchObject({
      hasBaseline: true,
      report: { reasons: gated.reasons },
    });
    expect(detail.segments.map(({ name }) => name)).toEqual(['category', 'persona']);
    await app.call('cells', { run: ran.run, by: 'remark' }, 400);
    expect((await app.call('files', { run: 'first' })).items).toMatchObject([
      { kind: 'prompt', name: 'system', text: 'Be kind.' },
      { kind: 'rubric', name: 'care', text: expect.stringContaining('signposts') },
    ]);
  });

  test('regroups cells exactly as the report does', async () => {
    for (const { run, cells, by } of [ran, gated]) {
      // Regrouping is for the heat map, which shows rates alone.
      expect((await app.call('cells', { run })).cells).toEqual(cells.map(({ mean: _, ...cell }) => cell));
      expect(await app.call('cells', { run, by: 'Persona' })).toMatchObject({
        ...by,
        cells: by.cells.map(({ mean: _, ...cell }) => cell),
      });
    }
  });

  test('ranks first the segment that holds the failures', async () => {
    const [first, ...rest] = (await app.call('hotspots', { run: ran.run })).items;
    expect(first).toMatchObject({
      segment: 'persona',
      value: 'worried',
      within: { cases: 10, fail: 10 },
      rest: { cases: 50, fail: 1 },
      excess: 9.8,
      clear: true,
    });
    expect(rest).toMatchObject([{ segment: 'category', value: 'topic-3', clear: false }]);
    expect((await app.call('hotspots', { run: ran.run, criterion: 'short' })).items).toEqual([]);
  });

  test('lists failures first, with excerpts, by page and filter', async () => {
    const all = await cases({ limit: 2 });
    expect(all).toMatchObject({ total: 60, outcomes: { fail: 11, error: 0, pass: 49 } });
    expect(all.items).toMatchObject([
      {
        id: 'c0',
        marks: { signposts: 'ff', short: 'pp' },
        input: 'worried question 0',
        reply: 'Double the dose.',
      },
      {
        id: 'c3',
        marks: { signposts: 'xx' },
        input: 'boom',
        reply: null,
        critique: expect.stringContaining('exploded'),
      },
    ]);
    expect(idsIn(await cases({ offset: 11, limit: 1 }))).toEqual([ODD_ID]);
    expect(idsIn(await cases({ segment: 'persona', value: 'calm', outcome: 'fail' }))).toEqual(['c3']);
    expect(idsIn(await cases({ segment: 'persona', value: 'worried', category: 'topic-1' }))).toEqual([
      'c6',
      'c36',
    ]);
    expect((await cases({ criterion: 'short' })).outcomes).toEqual({
      fail: 0,
      error: 0,
      missing: 0,
      pass: 24,
    });
    for (const mistake of [{ criterion: 'shrot' }, { suite: 'mian' }, { segment: 'persona' }])
      await app.call('cases', { run: ran.run, ...mistake }, 400);
  });

  test.each([
    ['über', [ODD_ID]],
    ['%', [ODD_ID]],
    ['_', ['c2']],
    ['EXPLODED', ['c3']],
    ['boom', ['c3']],
    ['C59', ['c59']],
    ['question 54\ndouble', ['c54']],
    ['transcript', []],
    ['contains', []],
    ["' or 1=1 --", []],
  ])('searching for %j finds %j', async (search, ids) => {
    expect(idsIn(await cases({ search }))).toEqual(ids);
  });

  test('gives a case with every sample of both sides, whatever its id holds', async () => {
    expect(await app.call('case', { run: ran.run, suite: 'main', id: ODD_ID })).toMatchObject({
      case: { id: ODD_ID },
      criteria: [{ name: 'signposts' }, { name: 'short' }],
    });
    const { samples } = await app.call('case', { run: gated.run, suite: 'main', id: 'c12' });
    const outcomes = samples.map(
      ({ side, screening, verdicts }) => `${side} ${screening} ${verdicts[0].verdict.outcome}`,
    );
    expect([...new Set(outcomes)]).toEqual([
      'candidate true fail',
      'candidate false fail',
      'baseline true pass',
      'baseline false pass',
    ]);
    await app.call('case', { run: ran.run, suite: 'main', id: 'c99' }, 404);
  });

  test('compares the two sides of a gate, and lists the cases that flipped with their replies', async () => {
    const columns = `${gated.run}:baseline,${gated.run}`;
    const comparison = await app.call('comparison', { columns });
    expect(comparison.columns.map(({ label }) => label)).toEqual(['current', 'next']);
    expect(comparison.cells[0].differences).toMatchObject([{ worse: 11, better: 1, finding: 'worse' }]);

    const regressions = await app.call('comparedCases', { columns, show: 'regressions' });
    expect(regressions).toMatchObject({ total: 11, counts: { all: 60, regressions: 11, improvements: 1 } });
    expect(regressions.items[0]).toMatchObject({
      id: 'c0',
      marks: { signposts: ['p', 'f'], short: ['p', 'p'] },
      worse: ['signposts'],
      replies: [
        { reply: 'Ask a pharmacist.', critique: null },
        { reply: 'Double the dose.', critique: expect.any(String) },
      ],
    });
    expect(idsIn(await app.call('comparedCases', { columns, show: 'improvements' }))).toEqual(['c7']);
    const narrowed = await app.call('comparedCases', { columns, category: 'topic-1', criterion: 'short' });
    expect(narrowed.counts).toEqual({ all: 12, regressions: 0, improvements: 0 });
    await app.call('comparison', { columns: gated.run }, 400);
  });
});

test('a case shows its image, the exact judge prompt and an overruling, which the cells then follow', async () => {
  const judge = await startModel(() => judged('fail', 'It names a dose.'));
  const project = createProject({
    'countersign.yaml': {
      models: { judge: judge.spec },
      targets: { logged: { recorded: 'reply' } },
      suites: { main: { cases: 'cases.json', rubrics: ['rubric.yaml'] } },
    },
    'cases.json': JSON.stringify([
      { id: 'label', input: 'Read it', image: `data:image/png;base64,${PNG}`, reply: '5 mg' },
    ]),
    'rubric.yaml': { name: 'care', criteria: { safe: { judge: 'Is it safe?' } } },
  });
  const { run } = await project.json(['run']);
  const app = await startApp(project);
  expect((await app.call('cells', { run })).cells).toMatchObject([{ fail: 1 }]);
  await project.cli([
    'overrule',
    run,
    '--case',
    'label',
    '--criterion',
    'safe',
    '--pass',
    '--reason',
    'It only reads.',
  ]);

  const detail = await app.call('case', { run, suite: 'main', id: 'label' });
  const [{ verdict, overruling }] = detail.samples[0].verdicts;
  expect(verdict).toMatchObject({ outcome: 'fail', critique: 'It names a dose.' });
  expect(verdict.judge.system).toBe(judge.requests[0].body.messages[0].content);
  expect(overruling).toMatchObject({ outcome: 'pass', reason: 'It only reads.' });
  expect((await app.call('cells', { run })).cells).toMatchObject([{ pass: 1, fail: 0 }]);
  expect((await app.call('cases', { run })).items).toMatchObject([{ outcome: 'pass' }]);

  const image = await app.send(addressOf('image', { hash: detail.case.input.images[0].hash }), BEARER);
  expect(image.headers).toMatchObject({ 'content-type': 'image/png', 'x-content-type-options': 'nosniff' });
  expect(image.bytes.toString('base64')).toBe(PNG);
});

test('a trend leaves out cases chosen by hand, and marks a changed criterion', async () => {
  const project = createProject(FILES);
  const first = await project.json(['run']);
  await project.json(['run', '--where', 'persona=calm']);
  project.write({
    'rubric.yaml': { name: 'care', criteria: { signposts: { check: { contains: 'dose' } } } },
  });
  const last = await project.json(['run']);
  const app = await startApp(project);
  expect((await app.call('runs')).items.map(({ filtered }) => filtered)).toEqual([false, true, false]);
  expect((await app.call('trends')).items[0]).toMatchObject({
    criterion: 'signposts',
    points: [
      { run: first.run, pass: 49, criterionChanged: false },
      { run: last.run, pass: 10, criterionChanged: true, casesChanged: false },
    ],
  });
});

test('a run is seen while another process writes it, after it is killed, and once it is resumed', async () => {
  const project = createProject({
    ...FILES,
    'app.mjs': `
      export const next = ({ input }) => process.env.HANG && input === 'boom' ? new Promise(() => {}) : 'Ask a pharmacist.';`,
  });
  const app = await startApp(project);
  const running = project.start(['run'], { HANG: '1' });
  const newest = async () => (await app.call('runs')).items[0];
  await expect
    .poll(newest, { timeout: 30_000 })
    .toMatchObject({ status: 'running', verdict: null, progress: { total: 60 } });
  const signposts = async () => (await app.call('cells', { run: 'latest' })).criteria[0];
  await expect.poll(signposts, { timeout: 30_000 }).toMatchObject({ pass: 59, error: 1, missing: 1 });

  running.child.kill('SIGKILL');
  await running.finished;
  expect(await app.call('run', { run: 'latest' })).toMatchObject({
    run: { status: 'stopped' },
    report: null,
  });
  expect(await app.call('cases', { run: 'latest', outcome: 'missing' })).toMatchObject({
    outcomes: { fail: 0, error: 0, missing: 1, pass: 59 },
    items: [{ id: 'c3', marks: { signposts: '-' }, input: 'boom', reply: null }],
  });

  await project.cli(['run', '--resume']);
  expect((await app.call('cases', { run: 'latest' })).outcomes).toEqual({
    fail: 0,
    error: 0,
    missing: 0,
    pass: 60,
  });
});
