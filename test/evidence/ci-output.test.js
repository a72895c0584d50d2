import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { completion, judged, startModel } from '../support/servers.js';

const HOSTILE = '<img src=x> | [link](https://example.com) @team `tick` & \u0007';
const PATIENT_TEXT = 'canary';

async function blockedProject() {
  const judge = await startModel(({ prompt }) =>
    prompt.includes('undecided') ? `${PATIENT_TEXT}?` : judged('fail', `It says ${PATIENT_TEXT}.`),
  );
  const target = await startTarget((input) =>
    input.includes('crash') ? { status: 500, body: PATIENT_TEXT } : `${PATIENT_TEXT} reply`,
  );
  const project = createProject(
    suiteFiles({
      models: { judge: judge.spec },
      targets: { app: target.spec },
      cases: '',
      suite: { cases: 'cases.json' },
      criteria: { safe: { judge: 'Is it safe?', role: 'critical' }, short: { check: { maxLength: 100 } } },
    }),
  );
  const cases = [
    { id: HOSTILE, category: HOSTILE, input: `${PATIENT_TEXT} question` },
    { id: 'b', category: 'crashes', input: `${PATIENT_TEXT} crash` },
    { id: 'c', category: 'errors', input: `${PATIENT_TEXT} undecided` },
  ];
  project.write({ 'cases.json': JSON.stringify(cases) });
  return project;
}

/** Reads it with a real XML parser. */
function junitCases(file) {
  const script = `
import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.argv[1]).getroot()
print(json.dumps([root.attrib, {case.get('name'): [child.tag for child in case] for case in root.iter('testcase')}]))`;
  return JSON.parse(execFileSync('python3', ['-c', script, file], { encoding: 'utf8' }));
}

test('JUnit, the summary and a CI log show what blocked, and hold no patient text', async () => {
  const project = await blockedProject();
  const { code, stdout, stderr } = await project.cli(
    ['gate', '--junit', 'out/junit.xml', '--summary', 'out/summary.md'],
    { CI: 'true' },
  );
  const summary = project.read('out/summary.md');

  expect(code).toBe(10);
  expect([stdout, stderr, summary, project.read('out/junit.xml')].join()).not.toContain(PATIENT_TEXT);
  for (const args of [['export'], ['runs', 'show', '--case', 'any']]) {
    const refusal = { code: 2, stdout: '', stderr: expect.stringContaining('--show-text') };
    expect(await project.cli(args, { CI: 'true' })).toMatchObject(refusal);
  }

  const [totals, cases] = junitCases(project.path('out/junit.xml'));
  expect(totals).toMatchObject({ failures: '2', errors: '1' });
  expect(cases[`${HOSTILE.replace('\u0007', '\ufffd')}: safe`]).toEqual(['failure', 'system-out']);
  expect(cases['errors: short']).toEqual(['system-out']);

  expect(summary).toMatch(/^## ❌ Countersign: blocked/);
  expect(summary).toContain('| ❌ | main | crashes | safe | 0% 0/1 \\[0–80\\] |');
  const outsideCode = summary.replace(/(?<!\\)`[^`]*`/g, '');
  expect(outsideCode).not.toMatch(/(?<!\\)<img|(?<!\\)\]\(|@team|https:\/\//);
});

test('a command that fails leaves no earlier report behind', async () => {
  const project = await blockedProject();
  project.write({ 'summary.md': '## ✅ Countersign: pass' });
  expect((await project.cli(['gate', '--target', 'nope', '--summary', 'summary.md'])).code).toBe(2);
  expect(project.read('summary.md')).toBe('');
});

test('--plan calls nothing, and estimates near what a run then spends', async () => {
  const priced = async (reply) => {
    const model = await startModel(({ prompt }) =>
      completion(reply, { usage: { prompt_tokens: Math.ceil(prompt.length / 4), completion_tokens: 100 } }),
    );
    return { ...model, spec: { ...model.spec, price: { input: 2, output: 8 } } };
  };
  const [writer, judge] = [await priced('good '.repeat(80)), await priced(judged('pass'))];
  const project = createProject(
    suiteFiles({
      models: { writer: writer.spec, judge: judge.spec },
      targets: {
        app: { model: 'writer' },
        old: { model: 'writer', version: 'old' },
        own: { http: writer.url },
      },
      cases: { a: 20 },
      criteria: { fine: { judge: 'Is it fine?', floor: 0.9 } },
      profiles: { pr: { maxCalls: 45 } },
    }),
  );

  const cold = await project.json(['gate', '--against', 'old', '--profile', 'pr', '--plan']);
  expect(cold).toMatchObject({ code: 0, cases: 20, calls: { screening: 40 }, basedOn: null, maxCalls: 45 });
  expect(await project.json(['run', '--target', 'own', '--plan'])).toMatchObject({
    cost: null,
    unpriced: ['target "own"'],
  });
  expect([writer.requests, judge.requests]).toEqual([[], []]);

  const { run, spent } = await project.json(['run', '--no-cache']);
  const warm = await project.json(['run', '--plan']);
  expect(warm).toMatchObject({ basedOn: run, judgeCalls: 20, calls: { screening: 20, confirmation: 0 } });
  expect(warm.cost / spent.cost).toSatisfy((ratio) => ratio > 0.75 && ratio < 1.25);
  expect((await project.cli(['run', '--plan'])).stdout).toMatch(/Target +20 calls\n.*Cost +about \$0\.0/s);
});
