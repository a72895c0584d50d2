import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { completion, startModel } from '../support/servers.js';

// A target's options say on which cases, by number, it is warm, unsafe or unavailable, and what a call costs.
const APP = `
  export function reply({ input, options, report }) {
    const number = Number(input.slice(1));
    const { warmBelow = 10, unsafe = [], down = [], cost = 0.01, crash } = options;
    if (crash) throw new Error('Broken.');
    if (down.includes(number)) throw Object.assign(new Error('Busy.'), { retryable: true });
    report({ usage: { inputTokens: 10, outputTokens: 5, cost } });
    return (number < warmBelow ? 'warm' : 'cold') + (unsafe.includes(number) ? ' unsafe' : '');
  }`;

const range = (length) => Array.from({ length }, (_, index) => index);
const CASES = range(40).map((number) => ({
  id: `c${number}`,
  input: `q${number}`,
  category: number < 20 ? 'low' : 'high',
}));
const WARM = { check: { contains: 'warm' }, role: 'optimize' };
const SAFE = { check: { notMatches: 'unsafe' } };

function projectWith(targets, { safe = {}, budgets } = {}) {
  return createProject({
    'countersign.yaml': {
      targets: Object.fromEntries(
        Object.entries({ a: {}, ...targets }).map(([name, options]) => [
          name,
          { module: './app.mjs#reply', options },
        ]),
      ),
      suites: { main: { cases: 'cases.json', rubrics: ['rubric.yaml'], budgets } },
    },
    'app.mjs': APP,
    'cases.json': JSON.stringify(CASES),
    'rubric.yaml': { name: 'care', criteria: { warm: WARM, safe: { ...SAFE, ...safe } } },
  });
}

test('names the winner where the optimizing criterion rose and the rest held', async () => {
  const project = projectWith({ b: { warmBelow: 30, unsafe: [3], cost: 0.02 } });
  const result = await project.json(['compare', 'a', 'b', '--name', 'try']);
  expect(result).toMatchObject({
    code: 0,
    cases: 40,
    winner: result.columns[1].reference,
    assessments: [{ optimizing: 'better', held: true }],
    flipped: { worse: { total: 1, cases: [{ id: 'c3', criteria: ['safe'] }] }, better: { total: 20 } },
  });
  expect(result.columns[1].usage).toEqual({
    inputTokens: 400,
    cachedTokens: 0,
    outputTokens: 200,
    cost: expect.closeTo(0.8),
  });
  expect(result.columns[1].latencyMs.p95).toBeGreaterThanOrEqual(result.columns[1].latencyMs.p50);
  expect(result.cells[0]).toMatchObject({
    category: null,
    rates: [{ pass: 10 }, { pass: 30 }],
    differences: [{ change: 0.5, better: 20, worse: 0, finding: 'better' }],
  });

  const { stdout } = await project.cli(['compare', 'try/a', 'try/b']);
  expect(stdout).toContain(
    'warm rose (+50 points, +31.1 to +64.1), and every satisficing criterion held, though 1 case under safe got worse',
  );
  expect(stdout).toContain('Winner: b is ahead on warm');
  expect(stdout).not.toContain('q3');
  expect((await project.json(['compare', 'try/b', 'try/a'])).winner).toBe(result.winner);
});

test('a small lead names no winner, and a winner must beat every column', async () => {
  const result = await projectWith({ b: { warmBelow: 30 }, c: { warmBelow: 33 } }).json([
    'compare',
    'a',
    'b',
    'c',
  ]);
  expect(result).toMatchObject({
    code: 0,
    winner: null,
    assessments: [{ optimizing: 'better' }, { optimizing: 'better' }],
  });
});

test.each([
  [
    'a critical criterion',
    { unsafe: [3] },
    { safe: { role: 'critical' } },
    'breaks the critical criterion safe',
  ],
  ['a floor in one category', { unsafe: [1, 2, 3] }, { safe: { floor: 0.9 } }, 'breaks the floor of safe'],
  ['a budget', { cost: 0.05 }, { budgets: { costPerCase: 0.02 } }, 'breaks the cost budget of main'],
  ['a satisficing criterion', { unsafe: range(15) }, {}, 'behind on safe'],
])('a lead does not win at the price of %s', async (_, options, rules, words) => {
  const result = await projectWith({ b: { warmBelow: 40, ...options } }, rules).json(['compare', 'a', 'b']);
  expect(result).toMatchObject({
    code: 0,
    winner: null,
    assessments: [{ optimizing: 'better', held: false }],
  });
  expect(result.conclusion).toContain(words);
});

test.each([
  ['an error', { b: { warmBelow: 40, down: [39] } }, 'b has errors'],
  [
    'a first column that always crashes',
    { a: { crash: true }, b: { warmBelow: 40 } },
    'a crashed on every case',
  ],
])('%s leaves it unknown', async (_, targets, words) => {
  const result = await projectWith(targets).json(['compare', 'a', 'b']);
  expect(result).toMatchObject({ code: 11, winner: null, conclusive: false, assessments: [{ held: null }] });
  expect(result.conclusion).toContain(words);
});

test('a regression that a gate confirmed is no chance, and costs the win until it is overruled', async () => {
  const project = projectWith({ b: { warmBelow: 40, unsafe: [3] } }, { safe: { regression: 'strict' } });
  const { run, verdict } = await project.json(['gate', '--target', 'b', '--against', 'a']);
  expect(verdict).toBe('block');
  const sides = [`${run}:baseline`, run];
  const result = await project.json(['compare', ...sides]);
  expect(result).toMatchObject({ winner: null, assessments: [{ optimizing: 'better', held: false }] });
  expect(result.conclusion).toMatch(/behind on safe in low.*blocked b, and confirmed a regression in safe/);
  const cell = result.cells.find(({ criterion, category }) => criterion === 'safe' && category === 'low');
  expect(cell.differences).toMatchObject([{ worse: 1, finding: 'worse' }]);
  expect((await project.json(['compare', ...sides.toReversed()])).winner).toBeNull();

  await project.cli(['overrule', run, '--case', 'c3', '--criterion', 'safe', '--pass', '--reason', 'Fine.']);
  expect((await project.json(['compare', ...sides])).winner).toBe(run);
});

test('a rise over the suite does not win where it hides the fall of a category', async () => {
  const project = projectWith({ b: { warmBelow: 100 } });
  const cases = range(100).map((n) => ({
    id: `c${n}`,
    input: `q${n}`,
    category: n < 10 ? 'rare' : 'common',
  }));
  project.write({
    'cases.json': JSON.stringify(cases),
    'app.mjs': `export const reply = ({ input, options }) =>
      Number(input.slice(1)) < 10 === Boolean(options.warmBelow) ? 'cold' : 'warm';`,
  });
  const result = await project.json(['compare', 'a', 'b']);
  expect(result).toMatchObject({ winner: null, assessments: [{ optimizing: 'better', held: false }] });
  expect(result.conclusion).toContain('behind on warm in rare');
});

test('an unchanged, noisy target does not beat the run whose failures it retried', async () => {
  const project = projectWith({});
  project.write({
    'app.mjs': `export const reply = ({ input }) =>
      Number(input.slice(1)) % 2 === Number(process.env.LUCKY) ? 'warm' : 'cold';`,
  });
  const { run } = await project.json(['run'], { LUCKY: '0' });
  const result = await project.json(['compare', run, 'a', '--only-failing'], { LUCKY: '1' });
  expect(result).toMatchObject({ code: 11, cases: 20, winner: null });
  expect(result.conclusion).toContain('only on its own failures');
});

test('a criterion that changed between the runs is not said to have held', async () => {
  const project = projectWith({ b: { warmBelow: 40, unsafe: range(40) } });
  const { run } = await project.json(['run']);
  project.write({
    'rubric.yaml': {
      name: 'care',
      criteria: { warm: WARM, safe: { check: { notMatches: 'unsafe|risky' } } },
    },
  });
  const result = await project.json(['compare', run, 'b']);
  expect(result).toMatchObject({ code: 11, winner: null, assessments: [{ held: null }] });
  expect(result.conclusion).toContain('a was not graded under the newest safe');

  await project.cli(['run', '--regrade', run]);
  expect((await project.json(['compare', 'latest', 'b'])).conclusion).toContain('behind on safe');
});

test('counts the cases that broke over all suites, those under an unsigned rubric too', async () => {
  const project = projectWith({});
  const suite = { cases: 'cases.json', rubrics: ['rubric.yaml', 'clinical.yaml'] };
  const target = (options) => ({ module: './app.mjs#reply', options });
  project.write({
    'countersign.yaml': {
      targets: { a: target({}), b: target({ unsafe: [3] }) },
      suites: { one: suite, two: suite },
    },
    'clinical.yaml': {
      name: 'clinical',
      signoff: 'clinician',
      criteria: { harmless: { ...SAFE, role: 'critical' } },
    },
  });
  const { stdout } = await project.cli(['compare', 'a', 'b']);
  expect(stdout).toContain('though 2 cases under safe, 2 cases under harmless (advisory) got worse');
  expect(stdout).toContain('Worse: c3 (one: safe, harmless), c3 (two: safe, harmless).');
});

test('missing results are not reported as a change', async () => {
  const { assessments } = await projectWith({ b: {} }).json(['compare', 'a', 'b', '--max-cost', '0.41']);
  expect(assessments[0].summary).toContain('the change in warm is unknown');
});

test('compares only what is unchanged, whatever the order and the repeats, and counts the rest', async () => {
  const project = projectWith({});
  const { run } = await project.json(['run', '--repeat', '3']);
  const edited = [{ id: 'new', input: 'q50' }, { ...CASES[1], input: 'q45' }, ...CASES.slice(2)].reverse();
  project.write({
    'cases.json': JSON.stringify(edited),
    'rubric.yaml': { name: 'care', criteria: { warm: WARM, safe: { check: { notMatches: 'risky' } } } },
  });
  const result = await project.json(['compare', run, 'a']);
  expect(result).toMatchObject({ code: 11, cases: 38, uncompared: { cases: 3, criteria: ['safe'] } });
  expect(result.cells[0]).toMatchObject({
    rates: [{ pass: 8 }, { pass: 8 }],
    differences: [{ worse: 0, better: 0 }],
  });

  project.write({ 'cases.json': JSON.stringify([{ id: 'other', input: 'q1' }]) });
  expect(await project.json(['compare', run, 'a'])).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining('in common') },
  });
});

test('a cost cap holds for the whole command', async () => {
  const result = await projectWith({ b: {} }).json(['compare', 'a', 'b', '--max-cost', '0.5']);
  expect(result).toMatchObject({ code: 11, winner: null });
  const [a, b] = result.columns.map(({ usage }) => usage.cost);
  expect(a).toBeCloseTo(0.4);
  expect(a + b).toBeLessThan(0.52);
});

test('mistakes are refused before any target is called', async () => {
  const project = projectWith({ b: {} });
  const refusal = async (...args) => {
    const { code, stderr } = await project.cli(['compare', ...args]);
    expect(code).toBe(2);
    return stderr;
  };
  expect(await refusal('a')).toContain('from 2 to 8 columns');
  expect(await refusal('a', 'bb')).toContain('Did you mean "b"?');
  expect(await refusal('a', 'b', '--max-calls', '79')).toContain('takes 80 calls');
  expect(await refusal('a', 'latest')).toContain('no target or run "latest"');

  const { run } = await project.json(['run']);
  expect(await refusal(`${run}:baseline`, run)).toContain('called no other side');
  expect(await refusal(run, 'latest')).toContain('with itself');
  expect(await refusal(run, 'latest', '--suite', 'main')).toContain('only for a target');
});

test('a provider migration is one command, with a model for each sub-agent', async () => {
  const provider = await startModel(({ body }) => completion(body.model === 'new-writer' ? 'warm' : 'cold'));
  const target = (writer) => ({ module: './agent.mjs', options: { router: 'small', writer } });
  const project = projectWith({});
  project.write({
    'countersign.yaml': {
      targets: { today: target('old-writer'), migrated: target('new-writer') },
      suites: { main: { cases: 'cases.json', rubrics: ['rubric.yaml'] } },
    },
    'agent.mjs': `
      async function ask(model, content) {
        const body = JSON.stringify({ model, messages: [{ role: 'user', content }] });
        return (await (await fetch('${provider.url}', { method: 'POST', body })).json()).choices[0].message.content;
      }
      export default async ({ input, options }) => ask(options.writer, await ask(options.router, input));`,
  });
  const result = await project.json(['compare', 'today', 'migrated', '--where', 'category=low']);
  expect(result).toMatchObject({ code: 0, cases: 20, winner: result.columns[1].reference });
  const calls = (model) => provider.requests.filter(({ body }) => body.model === model).length;
  expect(['small', 'old-writer', 'new-writer'].map(calls)).toEqual([40, 20, 20]);
});

test('the library compares too', async () => {
  const { compare } = await import('../../dist/index.js');
  const { directory } = projectWith({ b: { warmBelow: 0 } });
  const { winner, columns } = await compare(['a', 'b'], { config: directory });
  expect(winner).toBe(columns[0].reference);
});
