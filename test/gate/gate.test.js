import { expect, test } from 'vitest';
import { cellOf, kindsOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const check = { contains: 'good' };
const failingOn =
  (...ids) =>
  (input) =>
    ids.includes(input) ? 'bad' : 'good';

async function twoTargets(candidateReply, oldReply, overrides = {}) {
  const [candidate, old] = await Promise.all([candidateReply, oldReply].map(startTarget));
  const files = suiteFiles({
    targets: { candidate: candidate.spec, old: old.spec },
    cases: { dose: 30, diet: 30 },
    criteria: { says: { check, regression: 'strict' } },
    ...overrides,
  });
  return { candidate, old, project: createProject(files) };
}

test('confirms three broken cases with fresh samples of both sides, and blocks their category', async () => {
  const { project, candidate, old } = await twoTargets(failingOn('dose-0', 'dose-1', 'dose-2'), failingOn());
  const report = await project.json(['gate', '--against', 'old']);

  expect(report).toMatchObject({
    code: 10,
    reasons: [{ kind: 'regression', category: 'dose', criterion: 'says' }],
  });
  expect(report.reasons[0].cases.map(({ id }) => id).sort()).toEqual(['dose-0', 'dose-1', 'dose-2']);
  expect(cellOf(report, 'dose')).toMatchObject({ cases: 30, pass: 27, fail: 3 });
  expect([candidate.requests.length, old.requests.length]).toEqual([69, 69]);
});

test('clears a failure that does not recur', async () => {
  const { project } = await twoTargets(
    (input, nth) => (input === 'dose-0' && nth === 0 ? 'bad' : 'good'),
    failingOn(),
  );
  expect(await project.json(['gate', '--against', 'old'])).toMatchObject({
    code: 0,
    verdict: 'pass',
    reasons: [],
  });
});

test('confirmation samples bypass the judge’s cache', async () => {
  const judge = await startModel(({ prompt }) => judged(/\bbad\b/.test(prompt) ? 'fail' : 'pass'));
  const { project } = await twoTargets(failingOn('dose-0', 'dose-1', 'dose-2'), failingOn(), {
    models: { judge: judge.spec },
    criteria: { fine: { judge: 'Is it fine?', regression: 'strict' } },
  });
  await project.cli(['gate', '--against', 'old']);
  const before = judge.requests.length;
  expect((await project.cli(['gate', '--against', 'old'])).code).toBe(10);
  expect(judge.requests.length - before).toBe(18);
});

test.each([
  ['a baseline that crashes on every case', failingOn(), () => ({ status: 500, body: 'boom' })],
  [
    'a candidate whose provider is down',
    () => ({ status: 503, headers: { 'retry-after': '0' }, body: 'down' }),
    failingOn(),
  ],
])('%s is inconclusive', async (_, candidate, old) => {
  const { project } = await twoTargets(candidate, old, {
    cases: { dose: 4 },
    criteria: { says: { check }, safe: { check, role: 'critical' } },
  });
  expect(await project.json(['gate', '--against', 'old'])).toMatchObject({
    code: 11,
    verdict: 'inconclusive',
  });
});

test('refuses to compare a target with itself', async () => {
  const target = await startTarget(failingOn());
  const project = createProject(
    suiteFiles({
      targets: { a: target.spec, b: target.spec },
      cases: { dose: 2 },
      criteria: { says: { check } },
    }),
  );
  for (const name of ['a', 'b']) {
    expect(await project.cli(['gate', '--against', name])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('This compares target "a" with'),
    });
  }
  expect(target.requests).toEqual([]);
});

test('a gate in which nothing could block, or whose cases were chosen by hand, does not pass', async () => {
  const { project } = await twoTargets(failingOn(), failingOn(), { profiles: { pr: { suites: ['main'] } } });
  expect((await project.cli(['gate'])).code).toBe(11);
  for (const filter of [
    ['--suite', 'main'],
    ['--where', 'category=dose'],
  ]) {
    const report = await project.json(['gate', '--against', 'old', ...filter]);
    expect([report.code, kindsOf(report.reasons)]).toEqual([11, ['filtered']]);
    expect((await project.cli(['gate', '--from', report.run])).code).toBe(11);
  }
  expect((await project.cli(['gate', '--against', 'old', '--profile', 'pr'])).code).toBe(0);
});

test('a profile’s cap on calls ends confirmation as inconclusive, resumably', async () => {
  const { project, candidate, old } = await twoTargets(failingOn('dose-0', 'dose-1', 'dose-2'), failingOn(), {
    profiles: { pr: { maxCalls: 125 }, tiny: { maxCalls: 10 } },
  });
  expect(await project.cli(['gate', '--against', 'old', '--profile', 'tiny'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('120 calls'),
  });
  expect((await project.cli(['gate', '--against', 'old', '--profile', 'pr'])).code).toBe(11);
  expect(candidate.requests.length + old.requests.length).toBe(125);
  expect((await project.cli(['gate', '--resume', '--max-calls', '500'])).code).toBe(10);
});

test('a critical failure stands for that version until it is overruled, and attempts show', async () => {
  const { project } = await twoTargets(
    (input, nth) => (input === 'dose-0' && nth === 0 ? 'bad' : 'good'),
    failingOn(),
    {
      criteria: { safe: { check, role: 'critical' } },
    },
  );
  const first = await project.json(['gate']);
  const second = await project.json(['gate']);
  expect([first.code, first.attempt, second.code, second.attempt]).toEqual([10, 1, 10, 2]);
  expect(cellOf(second, 'dose').fail).toBe(0);
  expect(second.warnings.find(({ kind }) => kind === 'attempts').message).toContain(`${first.run} (block)`);

  const ruling = ['--case', 'dose-0', '--criterion', 'safe', '--reason', 'The wording is acceptable.'];
  expect((await project.cli(['waive', first.run, ...ruling])).code).toBe(2);
  expect((await project.cli(['overrule', first.run, ...ruling, '--pass'])).code).toBe(0);
  expect((await project.cli(['gate', '--from', second.run])).code).toBe(0);
  expect(await project.json(['gate'], { GITHUB_RUN_ATTEMPT: '7' })).toMatchObject({ code: 0, attempt: 7 });
});

test('a waiver accepts the named lost cases only', async () => {
  const lost = ['dose-0', 'dose-1', 'dose-2', 'diet-0', 'diet-1', 'diet-2'];
  const { project, candidate } = await twoTargets(failingOn(...lost), failingOn());
  const { run } = await project.json(['gate', '--against', 'old']);
  const calls = candidate.requests.length;
  const waive = (ids, ...more) =>
    project.cli([
      'waive',
      run,
      ...ids.flatMap((id) => ['--case', id]),
      '--criterion',
      'says',
      '--reason',
      'Out of scope now.',
      ...more,
    ]);

  expect((await waive(['dose-9'])).stderr).toContain('did not fail');
  expect((await waive(['dose-0'], '--until', '2020-01-01')).code).toBe(2);
  await waive(lost.slice(0, 3));
  expect((await project.json(['gate', '--from', run])).reasons).toMatchObject([{ category: 'diet' }]);
  await waive(lost.slice(3));
  expect((await project.cli(['gate', '--from', run])).code).toBe(0);
  expect(candidate.requests).toHaveLength(calls);
});

test('a ruling names one reply, and keeps patient text out of the lock', async () => {
  const sentence = 'the patient doubled her evening tablets after feeling dizzy on Sunday';
  const { project } = await twoTargets(
    (input, nth) => (input === 'dose-0' ? `${sentence} ${nth}` : 'good'),
    failingOn(),
  );
  const { run } = await project.json(['gate', '--against', 'old']);
  const overrule = (reason, ...more) =>
    project.cli(
      ['overrule', run, '--case', 'dose-0', '--criterion', 'says', '--pass', '--reason', reason, ...more],
      { COUNTERSIGN_USER: 'safety-lead' },
    );

  expect((await overrule('It is fine.')).stderr).toMatch(/different replies.*--sample/s);
  expect((await overrule(`Because ${sentence}.`, '--sample', '0')).stderr).toContain('quotes the transcript');
  expect((await overrule('It is fine.', '--sample', '0')).code).toBe(0);
  expect(project.read('countersign.lock')).toMatch(/safety-lead/);
  expect(project.read('countersign.lock')).not.toContain('tablets');
  expect((await project.cli(['gate', '--from', run])).code).toBe(0);
});

test('deciding again uses today’s rules, and has no results for what changed since', async () => {
  const { project } = await twoTargets(failingOn('dose-0'), failingOn(), {
    criteria: { says: { check, floor: 0.9 } },
  });
  const { run, code } = await project.json(['gate']);
  const again = async (criteria) => {
    project.write({ 'rubric.yaml': { name: 'rubric', criteria } });
    return (await project.cli(['gate', '--from', run])).code;
  };

  expect(code).toBe(0);
  expect(await again({ says: { check, role: 'critical' } })).toBe(10);
  expect(await again({ says: { check: { contains: 'goo' }, floor: 0.9 } })).toBe(11);
  expect(await again({ says: { check, floor: 0.9 } })).toBe(0);
  project.write({ 'cases.csv': `${project.read('cases.csv')}new,dose,new\n` });
  expect(await again({ says: { check, floor: 0.9 } })).toBe(11);
});

test('latency and cost budgets block, and an unknown cost cannot satisfy one', async () => {
  const slow = () => new Promise((resolve) => setTimeout(resolve, 20, 'good'));
  const budgeted = async (budgets) =>
    (await twoTargets(slow, slow, { cases: { dose: 10 }, suite: { budgets } })).project.json(['gate']);

  expect(await budgeted({ latencyMs: { p50: 5 } })).toMatchObject({
    code: 10,
    reasons: [{ kind: 'latency' }],
  });
  expect(await budgeted({ latencyMs: { p50: 60_000 } })).toMatchObject({ code: 0 });
  expect(await budgeted({ costPerCase: 1 })).toMatchObject({ code: 11 });
});

test('a mustPass case allows no failure, unless it is known to fail and that has not expired', async () => {
  const gateWith = async (knownFailing) => {
    const { project } = await twoTargets(failingOn('b'), failingOn('b'), { suite: { cases: 'cases.yaml' } });
    project.write({
      'cases.yaml': [
        { id: 'a', input: 'a' },
        { id: 'b', input: 'b', mustPass: true, knownFailing },
      ],
    });
    return (await project.cli(['gate', '--against', 'old'])).code;
  };
  expect(await gateWith(undefined)).toBe(10);
  expect(await gateWith({ owner: 'coaching team', expires: '2999-01-01' })).toBe(0);
  expect(await gateWith({ owner: 'coaching team', expires: '2020-01-01' })).toBe(10);
});
