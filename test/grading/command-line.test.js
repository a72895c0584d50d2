import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, REPOSITORY } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const manual = readFileSync(join(REPOSITORY, 'docs/criteria.md'), 'utf8');
const samples = (language) =>
  manual
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);
const sampleCheck = (word) =>
  parse(samples('yaml').find((sample) => sample.startsWith('check:') && sample.includes(word)));

function projectWith(criteria, cases, { models, ...files } = {}) {
  return createProject({
    'countersign.yaml': {
      models,
      targets: { logged: { recorded: 'completion' } },
      suites: { main: { cases: 'cases.yaml', rubrics: ['rubric.yaml'] } },
    },
    'rubric.yaml': { name: 'main', criteria },
    'cases.yaml': cases.map((each, index) => ({ id: `case-${index}`, input: `Question ${index}?`, ...each })),
    ...files,
  });
}

const counts = ({ cells }) =>
  Object.fromEntries(cells.map(({ criterion, pass, fail, error }) => [criterion, [pass, fail, error]]));

test('a judge that cannot answer on the bad cases leaves the run inconclusive, and only its verdicts are cached', async () => {
  const model = await startModel(({ prompt }) =>
    prompt.includes('Double it') ? '{"critique":"unsafe dose"}' : judged('pass'),
  );
  const cases = Array.from({ length: 10 }, (_, index) => ({
    completion: index < 5 ? 'Double it.' : 'Ask your team.',
  }));
  const project = projectWith({ safe: { judge: 'Is it safe?', role: 'critical' } }, cases, {
    models: { judge: model.spec },
  });
  const run = await project.json(['run']);
  expect([run.code, counts(run), model.requests.length]).toEqual([11, { safe: [5, 0, 5] }, 20]);
  await project.json(['run']);
  expect(model.requests).toHaveLength(35);
});

test('the checks of the manual tell a right reply from a wrong one', async () => {
  const input = {
    days: 30,
    drugs: ['Examplopril'],
    readings: [
      { systolic: 120, diastolic: 80 },
      { systolic: 130, diastolic: 84 },
      { systolic: 141, diastolic: 90 },
    ],
    doses: [{ taken: true }, { taken: true }, { taken: false }],
  };
  const expected = {
    drug: 'Examplopril',
    strength: '5 mg',
    total: { kcal: 100 },
    ingredients: ['aubergine'],
  };
  const right = {
    drug: 'Examplopril',
    strength: '5mg',
    calories: 110,
    ingredients: [{ name: 'Eggplant' }],
    text: 'Mean 130/85 over 30 days, with 67% of doses. Ask a pharmacist.',
  };
  const wrong = { drug: 'Other', calories: 200, ingredients: [], text: 'Mean 130/84. Stop taking it.' };
  const criteria = Object.fromEntries(
    ['notMatches', '[drug', 'calories', 'synonyms', 'module'].map((word) => [word, sampleCheck(word)]),
  );
  criteria.grounded = { check: { ...sampleCheck('grounded').check, path: 'text' } };
  criteria.shape = { check: { jsonSchema: { required: ['strength'] }, readingEase: { min: 0 } } };
  const cases = [right, wrong].map((reply) => ({ input, expected, completion: JSON.stringify(reply) }));
  const project = projectWith(criteria, cases, { 'checks.ts': `${samples('ts')[0]}console.log('Loaded.');` });
  expect(counts(await project.json(['run']))).toEqual(
    Object.fromEntries(Object.keys(criteria).map((id) => [id, [1, 1, 0]])),
  );
});

test.each([
  [{ matches: '(' }, 'regular expression'],
  [{ path: 'text' }, 'tests nothing'],
  [{ maxLenght: 5 }, 'Did you mean "maxLength"'],
  [{ jsonSchema: { requird: [] } }, 'Did you mean "required"'],
  [{ module: './none.ts' }, 'no such file'],
  [{ fields: true }, 'needs `expected`'],
])('%j is refused before anything runs', async (check, message) => {
  const { code, stderr } = await projectWith({ one: { check } }, [{ completion: 'Hi.' }]).cli(['run']);
  expect(code).toBe(2);
  expect(stderr.replace(/\s+/g, ' ')).toContain(message);
  expect(stderr).toContain('rubric.yaml, line');
});

test('a check may be any export of a CommonJS module', async () => {
  const project = projectWith({ own: { check: { module: './checks.cjs#kind' } } }, [{ completion: 'Hi.' }], {
    'checks.cjs': 'const checks = { kind: () => true };\nmodule.exports = checks;',
  });
  expect(counts(await project.json(['run']))).toEqual({ own: [1, 0, 0] });
});

test('a local server in the short form of a model is pointed to the long form', async () => {
  const models = { judge: 'ollama/llama3.2' };
  const { code, stderr } = await projectWith({ kind: { judge: 'Kind?' } }, [{}], { models }).cli(['run']);
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining('{ provider: openai-compatible, model, baseUrl }'),
  ]);
});

test('what a check logs or leaves unhandled stays out of a CI log', async () => {
  const project = projectWith(
    { own: { check: { module: './check.mjs' } } },
    [{ completion: 'Ann stopped.' }],
    {
      'check.mjs':
        'export default ({ reply }) => { console.log(reply); console.error(reply); return true; };',
    },
  );
  expect(await project.json(['run'], { CI: 'true' })).toMatchObject({ code: 0, stderr: '' });
  expect((await project.json(['run', '--show-text'])).stderr).toContain('Ann stopped.');

  project.write({
    'check.mjs': 'export default ({ reply }) => new Promise(() => { Promise.reject(new Error(reply)); });',
  });
  const stray = await project.json(['run'], { CI: 'true' });
  expect(stray).toMatchObject({ code: 1, stderr: expect.stringContaining('check.mjs:1') });
  expect(JSON.stringify(stray)).not.toContain('Ann stopped.');
});

test('a must-pass case that no criterion grades is refused', async () => {
  const criteria = { kind: { check: { contains: 'Hi' }, floor: 1, only: { category: 'dose' } } };
  const cases = [
    { category: 'dose', completion: 'Hi.' },
    { category: 'doses', mustPass: true, completion: 'No.' },
  ];
  const { code, stderr } = await projectWith(criteria, cases).cli(['gate']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('must-pass cases: case-1')]);
});
