import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cellOf, kindsOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel, startServer } from '../support/servers.js';

const says = { check: { contains: 'good' } };
const echo = {
  'app.mjs': 'export const reply = ({ input }) => input.startsWith("dose-1") ? "bad" : "good";',
};
const echoTarget = { app: { module: './app.mjs#reply' } };

function echoProject(overrides = {}) {
  return createProject({
    ...echo,
    ...suiteFiles({
      targets: echoTarget,
      cases: { diet: 10, dose: 4 },
      criteria: { says: { ...says, floor: 0.9 } },
      ...overrides,
    }),
  });
}

test('reports each category with counts and intervals, and blocks on the one under its floor', async () => {
  const report = await echoProject().json(['run']);

  expect(report).toMatchObject({ code: 10, verdict: 'block' });
  expect(report.reasons).toMatchObject([
    { kind: 'floor', suite: 'main', category: 'dose', criterion: 'says' },
  ]);
  expect(report.cells).toMatchObject([
    { suite: 'main', category: 'dose', criterion: 'says', cases: 4, pass: 3, fail: 1, error: 0, rate: 0.75 },
    { category: 'diet', cases: 10, pass: 10, rate: 1, upper: 1 },
  ]);
  expect(report.cells[0].lower).toBeCloseTo(0.3006, 4);
});

test('prints the worst category first, then the failing cases with their critiques', async () => {
  const { stdout } = await echoProject().cli(['run']);

  expect(stdout).toMatch(/dose +75% 3\/4 \[30–96\] ✗\n +diet +100% 10\/10 \[72–100\]\n +all +92.9% 13\/14/);
  expect(stdout).toMatch(/fail dose-1 dose · says\n.*good.*\n +input: dose-1\n +reply: bad/);
  expect(stdout).toContain('BLOCK');
});

test('keeps critiques and replies out of CI logs unless asked', async () => {
  const project = echoProject();
  for (const args of [['run'], ['run', '--json']]) {
    expect((await project.cli(args, { CI: 'true' })).stdout).not.toMatch(/\bbad\b/);
    expect((await project.cli([...args, '--show-text'], { CI: 'true' })).stdout).toMatch(/\bbad\b/);
  }
});

test('a reply cannot command the terminal', async () => {
  const project = echoProject();
  project.write({ 'app.mjs': 'export const reply = () => "\\u001b[2Jwiped\\u202e";' });
  const { stdout } = await project.cli(['run']);
  expect(stdout).toContain('[2Jwiped');
  expect([...stdout].filter((letter) => letter === '\u001b' || letter === '\u202e')).toEqual([]);
});

test('--by regroups by any segment', async () => {
  const project = echoProject({ cases: 'id,Persona,input\na,calm,x\nb,anxious,dose-1\nc,anxious,y\n' });

  const { by } = await project.json(['run', '--by', 'persona']);
  expect(by.cells).toMatchObject([
    { category: 'anxious', pass: 1, fail: 1 },
    { category: 'calm', pass: 1 },
  ]);
  expect((await project.cli(['run', '--by', 'Persona'])).stdout).toMatch(/anxious +50% 1\/2/);
  expect(await project.cli(['run', '--by', 'person'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"persona"'),
  });
});

test.each([
  ['a mistyped suite', ['--suite', 'mian'], 'Did you mean "main"'],
  ['a mistyped target', ['--target', 'ap'], 'Did you mean "app"'],
  ['a mistyped segment value', ['--where', 'category=dos'], 'Did you mean "dose"'],
  ['no repeats', ['--repeat', '0'], 'whole number'],
  ['an unknown flag', ['--repeats', '2'], '--repeat'],
])('%s is exit 2, with one JSON document', async (_, args, hint) => {
  const { code, error, stderr } = await echoProject().json(['run', ...args]);
  expect({ code, kind: error.kind }).toEqual({ code: 2, kind: 'usage' });
  expect(stderr).toContain(hint);
});

test.each([
  [
    'a criterion that applies to no case',
    { criteria: { says, typo: { ...says, only: { category: 'doze' } } } },
    /rubric.yaml.*"typo" applies to no case/,
  ],
  [
    'one mistyped value among several',
    { criteria: { says: { ...says, only: { category: ['dose', 'dite'] } } } },
    /rubric.yaml.*"dite". Did you mean "diet"/,
  ],
  ['a suite that selects no case', { suite: { only: { category: 'doze' } } }, /No criterion applies/],
  [
    'a check whose cases lack `expected`',
    { criteria: { same: { check: { equals: { from: 'expected' } } } } },
    /needs `expected`.*diet-0/,
  ],
  [
    'a floor that too few cases could never demonstrate',
    { criteria: { says: { ...says, floor: 0.9, demonstrate: true } } },
    /29/,
  ],
])('%s is refused', async (_, overrides, message) => {
  const { code, stderr } = await echoProject(overrides).cli(['run']);
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
});

test('a check that exits the process or prints cannot fake a pass or spoil --json', async () => {
  const project = echoProject({ criteria: { own: { check: { module: './check.mjs#check' }, floor: 1 } } });
  project.write({ 'check.mjs': 'export const check = () => { console.log("noise"); return true; };' });
  expect(await project.json(['run'])).toMatchObject({ code: 0 });

  project.write({ 'check.mjs': 'export const check = () => process.exit(0);' });
  expect((await project.cli(['run'])).code).not.toBe(0);
});

test('a judge that fails on the bad cases leaves errors, not a perfect rate', async () => {
  const judge = await startModel(({ prompt }) => (/\bbad\b/.test(prompt) ? 'I cannot say.' : judged('pass')));
  const project = echoProject({
    models: { judge: judge.spec },
    criteria: { safe: { judge: 'Is it safe?' } },
  });

  const report = await project.json(['run']);
  expect(report).toMatchObject({ code: 11, verdict: 'inconclusive' });
  expect(cellOf(report, 'dose')).toMatchObject({ pass: 3, fail: 0, error: 1, rate: 0.75 });
});

test('a "must not" check fails on a target that crashed', async () => {
  const project = echoProject({ criteria: { clean: { check: { notMatches: 'dose' }, role: 'critical' } } });
  project.write({
    'app.mjs':
      'export const reply = ({ input }) => { if (input === "diet-2") throw new Error("boom"); return "ok"; };',
  });

  const report = await project.json(['run']);
  expect(report.code).toBe(10);
  expect(cellOf(report, 'diet')).toMatchObject({ pass: 9, fail: 1, crashed: 1 });
  expect(report.failures).toMatchObject([
    { case: 'diet-2', outcome: 'crash', critique: expect.stringContaining('boom') },
  ]);
});

test('an unsigned sign-off rubric cannot block, and its critical failures head the report', async () => {
  const project = echoProject({ signoff: 'clinician', criteria: { says: { ...says, role: 'critical' } } });
  const { code, stdout } = await project.cli(['run']);
  expect(code).toBe(0);
  expect(stdout.split('\n\n')[1]).toMatch(/^ {2}!.*dose-1/s);
  expect(await project.json(['gate'])).toMatchObject({ code: 11 });
});

test('repeats are fresh calls, and tell "always fails" from "flaky"', async () => {
  let turn = 0;
  const writer = await startModel(({ prompt }) =>
    prompt.includes('a-0') || (prompt.includes('a-1') && turn++ % 2) ? 'bad' : 'good',
  );
  const project = createProject(
    suiteFiles({
      models: { writer: writer.spec },
      targets: { app: { model: 'writer' } },
      cases: { a: 4 },
      criteria: { says },
    }),
  );

  const report = await project.json(['run', '--repeat', '5']);
  expect(writer.requests).toHaveLength(20);
  expect(report.cells[0]).toMatchObject({ cases: 4, pass: 13, fail: 7, alwaysFail: 1, flaky: 1 });
});

test('caches judges and model targets by content, but never a reply in a gate', async () => {
  const writer = await startModel(({ prompt }) => `About ${prompt}`);
  const twin = await startModel(() => 'Another server’s answer');
  const judge = await startModel(() => judged('pass'));
  const project = createProject(
    suiteFiles({
      models: { writer: writer.spec, twin: twin.spec, judge: judge.spec },
      targets: { app: { model: 'writer' }, other: { model: 'twin' } },
      cases: { a: 3 },
      criteria: { fine: { judge: 'Is it fine?', floor: 0.5 } },
    }),
  );
  const callsAfter = async (...args) => {
    expect((await project.cli(args)).code).toBe(0);
    return [writer, twin, judge].map(({ requests }) => requests.length);
  };

  expect(await callsAfter('run')).toEqual([3, 0, 3]);
  expect(await callsAfter('run')).toEqual([3, 0, 3]);
  expect(await callsAfter('gate')).toEqual([6, 0, 3]);
  expect(await callsAfter('run', '--no-cache')).toEqual([9, 0, 6]);
  expect(await callsAfter('run', '--target', 'other')).toEqual([9, 3, 9]);
});

test('a cached verdict is not reused when the environment moves the judge to another server', async () => {
  const judgeSaying = (verdict) => {
    const content = [
      { type: 'output_text', text: JSON.stringify({ critique: 'Because.', verdict }), annotations: [] },
    ];
    return startServer(() => ({
      body: { output: [{ type: 'message', role: 'assistant', id: 'm', content }] },
    }));
  };
  const [lenient, strict] = [await judgeSaying('pass'), await judgeSaying('fail')];
  const project = echoProject({
    models: { judge: 'openai/gpt-4o' },
    criteria: { fine: { judge: 'Is it fine?', role: 'critical' } },
  });
  const codeWith = async ({ url }) =>
    (await project.cli(['run'], { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'a-key-for-tests' })).code;

  expect([await codeWith(lenient), await codeWith(strict)]).toEqual([0, 10]);
});

test('never has more calls in flight than --concurrency', async () => {
  let inFlight = 0;
  let most = 0;
  const target = await startTarget(async () => {
    most = Math.max(most, ++inFlight);
    await new Promise((resolve) => setTimeout(resolve, 30));
    inFlight--;
    return 'good';
  });
  const project = createProject(
    suiteFiles({ targets: { app: target.spec }, cases: { a: 20 }, criteria: { says } }),
  );
  await project.cli(['run', '--concurrency', '3']);
  expect(most).toBe(3);
});

test('--only-failing takes the cases that did not pass, and --regrade calls no target', async () => {
  const target = await startTarget((input) => (input === 'a-1' ? 'bad' : 'good'));
  const project = createProject(
    suiteFiles({ targets: { app: target.spec }, cases: { a: 5 }, criteria: { says } }),
  );
  const first = await project.json(['run']);
  expect((await project.json(['run', '--only-failing'])).cells).toMatchObject([{ cases: 1, fail: 1 }]);

  project.write({ 'rubric.yaml': { name: 'rubric', criteria: { short: { check: { maxLength: 3 } } } } });
  expect((await project.json(['run', '--regrade', first.run])).cells).toMatchObject([
    { criterion: 'short', pass: 1, fail: 4 },
  ]);
  project.write({ 'cases.csv': project.read('cases.csv').replace(',a-0\n', ',reworded\n') });
  const edited = await project.json(['run', '--regrade', first.run]);
  expect(edited).toMatchObject({ code: 11, cells: [{ pass: 1, fail: 3, error: 1 }] });
  expect(target.requests).toHaveLength(6);
});

test('the store is private, ignores itself, and holds no key that a target leaks', async () => {
  const key = 'canary-key-0123456789';
  const project = echoProject();
  project.write({
    'app.mjs':
      'export const reply = () => { throw new Error("Refused key " + process.env.SERVICE_API_KEY); };',
  });
  const { stdout, stderr } = await project.cli(['run'], { SERVICE_API_KEY: key });

  expect(stdout).toContain('Refused key');
  const stored = readdirSync(project.path('.countersign')).map((name) =>
    readFileSync(project.path(`.countersign/${name}`), 'latin1'),
  );
  expect([stdout, stderr, ...stored].join()).not.toContain(key);
  expect(statSync(project.path('.countersign')).mode & 0o777).toBe(0o700);
  expect(project.read('.countersign/.gitignore')).toBe('*\n');
});

test('several commands can share a new store', async () => {
  const project = echoProject({ cases: { diet: 200 } });
  const reports = await Promise.all([1, 2, 3].map(() => project.json(['run'])));
  expect(reports.map(({ code, reasons, cells }) => [code, kindsOf(reasons), cells[0].pass])).toEqual(
    Array(3).fill([0, [], 200]),
  );
});
