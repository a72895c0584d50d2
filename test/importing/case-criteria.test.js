import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonObjectsIn } from '../../src/grading/checks/json-objects-in.ts';
import { loadCases } from '../../src/project/cases/load-cases.ts';
import { parseRubric } from '../../src/project/load-rubric.ts';
import { graderFor, outcomeOf } from '../grading/support.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { blockIn, jsonLines } from './support.js';

const has = (phrase, more) => ({ check: { contains: phrase }, ...more });
const load = async (name, content) =>
  (await loadCases({ file: name }, undefined, createProject({ [name]: content }).directory)).cases;

test('criteria of cases roll up by category, gate, and are refused where nothing grades them', async () => {
  const judge = await startModel(({ prompt }) =>
    judged(blockIn(prompt, 'criterion') === 'Is it kind?' ? 'pass' : 'fail', 'As read.'),
  );
  const rubric = (criteria) => ({
    'rubric.yaml': { name: 'r', criteria: { short: { check: { maxWords: 9 } }, ...criteria } },
  });
  const project = createProject({
    'countersign.yaml': {
      models: { judge: judge.spec },
      targets: { logged: { recorded: 'reply' } },
      suites: { s: { cases: 'cases.jsonl', rubrics: 'rubric.yaml' } },
    },
    'cases.jsonl': jsonLines([
      {
        id: 'a',
        category: 'dose',
        input: 'A',
        reply: 'Ask a nurse.',
        criteria: ['Is it kind?', has('nurse')],
      },
      {
        id: 'b',
        category: 'diet',
        input: 'B',
        reply: 'Eat salt.',
        criteria: ['Is it kind?', 'Does it give a limit?'],
      },
      { id: 'c', category: 'diet', input: 'C', reply: 'Fine.' },
    ]),
    ...rubric({}),
  });
  expect(await project.cli(['run'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nothing grades: a, b.'),
  });

  project.write(rubric({ own: { fromCase: true, role: 'critical' } }));
  const { code, cells, reasons, warnings, run } = await project.json(['gate']);
  expect(code).toBe(10);
  expect(cells.filter(({ criterion }) => criterion === 'own')).toMatchObject([
    { category: 'diet', cases: 1, fail: 1 },
    { category: 'dose', cases: 1, pass: 1 },
  ]);
  expect(reasons[0]).toMatchObject({ kind: 'critical', criterion: 'own', category: 'diet' });
  expect(warnings.find(({ kind }) => kind === 'unvalidated-judges').remedy).not.toContain('align');
  expect(await project.cli(['evidence'])).toMatchObject({ code: 0 });
  // A case's words stay out of the instructions, which are stored apart from the case and never erased.
  expect(judge.requests.map(({ body }) => body.messages[0].content).join()).not.toContain('kind?');
  expect((await project.cli(['runs', 'show', run, '--case', 'b'])).stdout).toMatch(
    /1 of 2 as wanted.*\n +✗ Does it give a limit\? → No\. As read\./,
  );
});

test('criteria are part of a case’s identity, however they are spelled', async () => {
  const [plain, changed, listed] = await load(
    'c.json',
    JSON.stringify([
      { input: 'Hi' },
      { input: 'Hi', criteria: 'Other?' },
      { input: 'Hi', criteria: ['One?', { judge: 'Two?' }] },
    ]),
  );
  expect(new Set([plain.hash, changed.hash, listed.hash]).size).toBe(3);
  const sheet = await load('c.csv', 'input,criteria\nHi,"One?\n\n Two?"\nHi,"[""One?"", ""Two?""]"\nHi,\n');
  expect(sheet.map(({ hash }) => hash)).toEqual([listed.hash, plain.hash]);
});

test.each([
  [{ module: './a.js#b' }, 'module'],
  [{ command: ['touch', 'ran'] }, 'command'],
  [{ grounded: { module: './a.js#b' } }, 'grounded.module'],
  [{ jsonSchema: 'schema.json' }, 'a schema’s file'],
])('a case cannot carry %j', async (check, key) => {
  const criteria = [{ group: [{ check }] }];
  await expect(load('c.jsonl', jsonLines([{ input: 'Hi', criteria }]))).rejects.toThrow(
    `A case cannot use ${key}.`,
  );
  // As if it had come in a bundle.
  await expect((await graderFor({ fromCase: true })).grade('Hi', { criteria })).rejects.toThrow(
    'A case cannot use',
  );
});

test('a case cannot set a role, and a signed rubric takes no criteria from cases', async () => {
  await expect(
    load('c.jsonl', jsonLines([{ input: 'Hi', criteria: [{ judge: 'Kind?', floor: 0 }] }])),
  ).rejects.toThrow('Unknown key "floor"');
  expect(() =>
    parseRubric('name: r\nsignoff: clinician\ncriteria:\n  own: { fromCase: true }', 'r.yaml'),
  ).toThrow('line 4: A rubric that is signed');
});

test('a faulty criterion or a missing judge is found before any call', async () => {
  const { vet } = await graderFor({ fromCase: true });
  await expect(vet({ criteria: [{ check: { matches: '(' } }] }, 'case a')).rejects.toThrow(
    'case a: Invalid regular',
  );
  await expect(vet({ criteria: [has({ from: 'expected' })] }, 'case a')).rejects.toThrow('needs `expected`');
  await expect(vet({ criteria: [{ judge: 'Kind?' }] }, 'case a')).rejects.toThrow('no model named "judge"');
});

test('a score is the points met over the positive points, and nothing unanswered is scored or passes', async () => {
  const graders = [await graderFor({ fromCase: true }), await graderFor({ fromCase: { minScore: 0.5 } })];
  const item = fc.record({
    points: fc.integer({ min: -10, max: 10 }).filter(Boolean),
    met: fc.boolean(),
    not: fc.boolean(),
  });
  const lists = fc
    .array(item, { minLength: 1, maxLength: 6 })
    .filter((items) => items.some(({ points }) => points > 0));
  await fc.assert(
    fc.asyncProperty(lists, async (items) => {
      const criteria = items.map(({ points, met, not }) => has(met !== not ? 'yes' : 'no', { points, not }));
      const sum = (some) => some.reduce((total, { points }) => total + points, 0);
      const value = sum(items.filter(({ met }) => met)) / sum(items.filter(({ points }) => points > 0));
      const passes = [items.every(({ points, met }) => met === points > 0), value >= 0.5];
      for (const [index, grader] of graders.entries()) {
        expect(await grader.grade('yes', { criteria })).toMatchObject({
          value,
          outcome: passes[index] ? 'pass' : 'fail',
        });
        for (const open of [
          { todo: 'Later' },
          { group: [has('no'), { todo: 'Later' }], points: 0.1, not: true },
        ]) {
          const verdict = await grader.grade('yes', { criteria: [...criteria, open] });
          expect([verdict.value, verdict.outcome === 'pass']).toEqual([undefined, false]);
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [{ contains: 'take 5' }, 'take **5**'],
  [{ matches: "don't" }, 'don’t'],
  [{ equals: 'yes' }, 'yes\n'],
  [{ jsonSchema: {} }, '```json\n{}\n```'],
  [{ maxWords: 2 }, 'a - b'],
])('asWritten makes %j see a reply as it is', async (check, reply) => {
  expect([await outcomeOf(check, reply), await outcomeOf({ ...check, asWritten: true }, reply)]).toEqual([
    'pass',
    'fail',
  ]);
});

test('editDistance and containsJson', async () => {
  const near = { editDistance: { to: 'color', max: 1 } };
  const dosed = { containsJson: { required: ['mg'] } };
  expect([await outcomeOf(near, 'colour'), await outcomeOf(near, 'colours')]).toEqual(['pass', 'fail']);
  expect([
    await outcomeOf(dosed, '{"a": 1} or {"mg": 5}.'),
    await outcomeOf(dosed, 'So {"a": {"mg": 5}}'),
  ]).toEqual(['pass', 'fail']);
  expect(jsonObjectsIn('5" {x {"a": "}\\""} {"b": {}} {')).toEqual([{ a: '}"' }, { b: {} }]);
});
