import { expect, onTestFinished, test } from 'vitest';
import { createGrader } from '../../src/grading/library/create-grader.ts';
import {
  decideAgain,
  exportRun,
  gate,
  importBundle,
  overrule,
  sendToMlflow,
  waive,
} from '../../src/library/evaluate.ts';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');

async function graderFor(criteria, files = {}, models = {}) {
  const { directory } = createProject({ 'rubric.yaml': { name: 'main', criteria }, ...files });
  const grader = await createGrader({ rubrics: 'rubric.yaml', directory, models });
  onTestFinished(() => grader.close());
  return grader;
}

test('a grader gives every verdict, shows its judge the image, and never passes what it could not grade', async () => {
  const judge = await startModel(({ prompt }) => (prompt.includes('garble') ? 'no idea' : judged('pass')));
  const grader = await graderFor(
    {
      kind: { judge: 'Is it kind?' },
      right: { check: { contains: { from: 'expected' } } },
      short: { check: { maxLength: 20 }, only: { Channel: 'sms' } },
    },
    { 'label.png': PNG },
    { judge: judge.spec },
  );
  const outcomes = async (subject) => {
    const { outcome, verdicts } = await grader.grade({ input: 'Hello', expected: 'ask', ...subject });
    return [outcome, ...verdicts.map((verdict) => `${verdict.criterion} ${verdict.outcome}`)];
  };

  expect(await outcomes({ reply: 'ask', images: ['label.png'] })).toEqual([
    'pass',
    'kind pass',
    'right pass',
  ]);
  expect(JSON.stringify(judge.requests[0].body)).toContain(PNG.toString('base64'));
  expect(await outcomes({ reply: 'ask, garble' })).toEqual(['error', 'kind error', 'right pass']);
  expect(await outcomes({ reply: 'ask', expected: undefined })).toEqual([
    'error',
    'kind pass',
    'right error',
  ]);
  expect(await outcomes({ reply: ' ' })).toEqual(['fail', 'kind fail', 'right fail']);
  expect(await outcomes({ reply: 'ask '.repeat(9), segments: { CHANNEL: 'sms' } })).toEqual([
    'fail',
    'kind pass',
    'right pass',
    'short fail',
  ]);
});

test.each([
  [{ input: 'Hi', reply: 'Hi' }, 'No criterion applies'],
  [{ input: 'Hi', replay: 'Hi' }, 'Did you mean "reply"?'],
  [{ reply: 'Hi' }, 'input is empty'],
  [{ messages: [{ role: 'assistant', content: 'Hi' }], reply: 'Hi' }, 'do not end with one from the user'],
])('a grader refuses %j', async (subject, message) => {
  const grader = await graderFor({ short: { check: { maxLength: 20 }, only: { channel: 'sms' } } });
  await expect(grader.grade(subject)).rejects.toThrow(message);
});

test.each([
  [{ againts: 'previous' }, 'Did you mean "against"?'],
  [{ concurrency: '4' }, 'concurrency cannot be'],
  [{ maxCost: Number.NaN }, 'maxCost cannot be'],
  ['evals', 'options'],
])('a gate refuses the options %j', async (options, message) => {
  await expect(gate(options)).rejects.toThrow(message);
});

const CALLS = { decideAgain, exportRun, importBundle, overrule, sendToMlflow, waive };
const RULING = { run: 'latest', criterion: 'safe', reason: 'Read it.' };
test.each([
  ['overrule', [{ ...RULING, case: 'a', outcome: 'pass', sample: 1 }], 'Did you mean "samples"?'],
  ['overrule', [{ ...RULING, case: 'a', outcome: 'Pass' }], 'outcome cannot be'],
  ['waive', [{ ...RULING, cases: ['a'], untill: '2030-01-01' }], 'Did you mean "until"?'],
  ['exportRun', ['latest', { out: 'run.csv' }], 'format'],
  ['exportRun', ['latest', { format: 'csv', out: 7 }], 'Give a path or a stream'],
  ['decideAgain', ['latest', { against: 'old' }], 'against'],
  ['sendToMlflow', ['latest', { experimnt: 'a' }], 'Did you mean "experiment"?'],
  ['importBundle', ['run.bundle', { confg: '.' }], 'Did you mean "config"?'],
])('%s refuses %j', async (name, given, message) => {
  await expect(CALLS[name](...given)).rejects.toThrow(message);
});

test('a check whose file was edited after this process loaded it gives an error, not its old verdict', async () => {
  const project = createProject({
    'rubric.yaml': { name: 'main', criteria: { own: { check: { module: './check.mjs' } } } },
    'check.mjs': "export { default } from './rule.mjs';",
  });
  async function verdictUnder(rule) {
    project.write({ 'rule.mjs': `export default () => ${rule};` });
    const grader = await createGrader({ rubrics: 'rubric.yaml', directory: project.directory });
    return (await grader.grade({ input: 'Hi', reply: 'Hello' }).finally(grader.close)).verdicts[0];
  }
  expect(await verdictUnder(true)).toMatchObject({ outcome: 'pass' });
  expect(await verdictUnder(false)).toMatchObject({
    outcome: 'error',
    critique: expect.stringContaining('has changed'),
  });
});
