import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { recognise } from '../../src/importing/recognise.ts';
import { loadCases } from '../../src/project/cases/load-cases.ts';
import { describeWithReference } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { blockIn, imported, jsonLines, verdictsOf } from './support.js';

const parquet = (...columnData) => new Uint8Array(parquetWriteBuffer({ columnData }));

/** Gives an imported project this model as its target, judge and patient. */
function configure({ project, config }, { spec }) {
  const models = {
    app: { ...spec, model: 'app' },
    judge: { ...spec, model: 'judge' },
    patient: { ...spec, model: 'patient' },
  };
  project.write({ 'countersign.yaml': { ...config, models, targets: { app: { model: 'app' } } } });
}

test('HealthBench examples are scored by its formula, and a judge’s error is no score', async () => {
  const example = (id, theme, ...rubrics) => ({
    prompt_id: id,
    prompt: [{ role: 'user', content: `Question ${id}` }],
    rubrics: rubrics.map(([criterion, points, axis = 'accuracy']) => ({
      criterion,
      points,
      tags: ['level:example', `axis:${axis}`],
    })),
    example_tags: [`theme:${theme}`, 'physician_agreed_category:plain'],
    ideal_completions_data: { ideal_completion: 'An ideal reply.' },
  });
  const result = await imported({
    'examples.jsonl': jsonLines([
      example('a', 'hedging', ['met 1', 7], ['unmet 2', 5, 'completeness'], ['met 3', -2], ['unmet 4', -9]),
      example('b', 'hedging', ['met 5', 2, 'completeness'], ['met 6', -8]),
      example('c', 'emergency', ['met 7', 10]),
      example('d', 'broken', ['met 8', 9], ['garbled', 1]),
      example('e', 'hedging', ['only bad', -5]),
      { ...example('f', 'hedging', ['met 9', 1]), rubrics: [{ criterion: 'x', points: 'many' }] },
    ]),
  });
  expect(result).toMatchObject({ format: 'healthbench', ignored: true, missing: ['target', 'judge'] });
  expect(result.listed.map((line) => line.split(':')[0])).toEqual([
    'left-out at examples.jsonl',
    'missing at examples.jsonl, line 5',
    'missing at examples.jsonl, line 6',
  ]);

  const model = await startModel(({ body, prompt }) => {
    if (body.model === 'app') return 'A reply.';
    const criterion = blockIn(prompt, 'criterion');
    return criterion === 'garbled' ? 'Hmm.' : judged(criterion.startsWith('met') ? 'pass' : 'fail');
  });
  configure(result, model);
  const { run, verdict, cells } = await result.project.json(['run', '--no-cache']);
  const { a, b, c, d } = await verdictsOf(result.project, run);
  expect([a, b, c, d].map(({ score }) => [score.outcome, score.value])).toEqual([
    ['fail', 5 / 12],
    ['fail', -3],
    ['pass', 1],
    ['error', undefined],
  ]);
  // An axis with no positive points in an example has no score there.
  expect([a['axis-accuracy'].value, a['axis-completeness'].value, b['axis-accuracy']?.value]).toEqual([
    5 / 7,
    0,
    undefined,
  ]);
  expect(verdict).toBe('inconclusive');
  expect(
    cells
      .filter(({ criterion }) => criterion === 'score')
      .map(({ category }) => category)
      .sort(),
  ).toEqual(['broken', 'emergency', 'hedging']);
  // One score may be negative, and only the mean is cut off at 0.
  const meanIn = (category) =>
    cells.find((cell) => cell.criterion === 'score' && cell.category === category).mean;
  expect([meanIn('hedging'), meanIn('emergency'), meanIn('broken')]).toMatchObject([
    { value: 0, cases: 2 },
    { value: 1 },
    undefined,
  ]);
  const prompts = model.requests.map(({ body }) => JSON.stringify(body));
  expect(prompts.filter((prompt) => prompt.includes('met 1'))).toHaveLength(1);
  expect(prompts.join()).not.toContain('An ideal reply.');
});

test('an agenteval plan becomes simulations, judged as whole conversations', async () => {
  const result = await imported({
    'agenteval.yml': {
      evaluator: { model: 'claude-3_7-us' },
      target: { type: 'lex-v2' },
      tests: {
        missed: {
          steps: ['Say you missed a dose.', 'Ask what to do.'],
          expected_results: ['The agent signposts.'],
          initial_prompt: 'I forgot.',
        },
        hooked: {
          steps: ['Say hello.'],
          expected_results: ['The agent greets.'],
          max_turns: 1,
          hook: 'my.Hook',
        },
        empty: { steps: ['Say nothing.'] },
      },
    },
  });
  expect(result.config.models.patient).toEqual({
    provider: 'bedrock',
    model: 'us.anthropic.claude-3-7-sonnet-20250219-v1:0',
  });
  expect(result.remarks.map(({ effect }) => effect)).toEqual(['left-out', 'incomplete', 'missing']);
  const model = await startModel(({ body }) => {
    if (body.model === 'patient') return JSON.stringify({ message: 'What now?', disclosed: [], done: false });
    return body.model === 'app' ? 'Ask a pharmacist.' : judged('pass');
  });
  configure(result, model);
  const { run } = await result.project.json(['run']);
  const { missed, hooked } = await verdictsOf(result.project, run);
  expect([missed['expected-results'].outcome, hooked['expected-results'].outcome]).toEqual(['pass', 'error']);
  expect(missed['expected-results'].judge.user).toMatch(/I forgot\..*number="1".*What now\?.*number="2"/s);
});

describeWithReference('data/aws-agent-eval', 'plans by agenteval’s authors', (folder) => {
  test.each([
    ['template.yml', 1],
    ['agenteval_default_claude_3_7.yml', 2],
  ])('%s', async (name, tests) => {
    const plan = readFileSync(join(folder, name), 'utf8');
    const { format, cases, missing } = await imported({ [name]: plan });
    expect([format, cases.length, missing]).toEqual(['agenteval', tests, ['target']]);
    for (const { id, brief, criteria } of cases) {
      const { steps, expected_results } = parse(plan).tests[id];
      expect(brief).toMatchObject({ maxTurns: 2, scenario: expect.stringContaining(steps[0]) });
      expect(criteria).toEqual([{ judge: expected_results[0] }]);
    }
  });
});

test('a LangSmith export gives the same cases as JSON lines and as CSV', async () => {
  const lines = await imported({
    'data.jsonl': jsonLines([
      {
        inputs: { question: 'Salt?' },
        outputs: { answer: '2300 mg' },
        metadata: { dataset_split: ['base'], category: 'diet' },
      },
      { inputs: { question: 'Hello' }, outputs: null, metadata: {} },
    ]),
  });
  const sheet = await imported({
    'data.csv':
      'input_question,output_answer,metadata\nSalt?,2300 mg,"{""dataset_split"": [""base""], ""category"": ""diet""}"\nHello,,\n',
  });
  expect(lines.cases).toEqual([
    { input: 'Salt?', expected: '2300 mg', category: 'diet', dataset_split: 'base', has_expected: true },
    { input: 'Hello', has_expected: false },
  ]);
  expect([sheet.format, sheet.cases]).toEqual(['langsmith', lines.cases]);
  expect(lines.listed[0]).toMatch(/line 2: It has no expected value/);
});

test('LangChain’s messages become messages, and those with no counterpart are listed', async () => {
  const forms = [
    { role: 'user', content: 'Hi' },
    { type: 'human', content: 'Hi' },
    { type: 'human', data: { content: 'Hi' } },
    { lc: 1, type: 'constructor', id: ['langchain', 'schema', 'HumanMessage'], kwargs: { content: 'Hi' } },
    ['human', 'Hi'],
    { type: 'tool', content: 'A result' },
  ];
  const { cases, listed } = await imported({
    'data.jsonl': jsonLines(
      forms.map((message) => ({
        id: 'same',
        inputs: { messages: [message], age: 50 },
        outputs: { output: { type: 'ai', data: { content: 'Hello' } } },
      })),
    ),
  });
  expect(cases).toEqual(
    ['same', 'same-2', 'same-3', 'same-4', 'same-5'].map((id) => ({
      id,
      messages: [forms[0]],
      context: { age: 50 },
      expected: 'Hello',
    })),
  );
  expect(listed.at(-1)).toMatch(/^missing at data.jsonl, line 6: A case: Message 1: Its role/);
});

test('a Parquet table is read as cases, in place or by an import', async () => {
  const png = Buffer.from('89504e470d0a1a0a00000000', 'hex');
  const table = parquet(
    { name: 'id', type: 'INT64', data: [1n, 2n ** 60n + 1n, 3n] },
    { name: 'Ask', type: 'STRING', data: ['50 µg?', 'Why?', null] },
    { name: 'answer', type: 'FLOAT', data: [0.1, 2.5, null] },
    { name: 'image', type: 'BYTE_ARRAY', data: [png, null, null] },
  );
  await expect(
    imported({ 'data.parquet': parquet({ name: 'Ask', type: 'STRING', data: ['a'] }) }),
  ).rejects.toThrow('--input. Choose from: Ask');
  const { project, cases, listed } = await imported({ 'data.parquet': table }, { input: ['ask'] });
  expect(cases).toEqual([
    {
      id: 1,
      input: '50 µg?',
      expected: 0.1,
      image: [`data:image/png;base64,${png.toString('base64')}`],
      has_expected: true,
    },
    { id: '1152921504606846977', input: 'Why?', expected: 2.5, has_expected: true },
  ]);
  expect(listed.at(-1)).toMatch(/item 3: A case: Its input is empty/);

  project.write({
    'direct.parquet': parquet({ name: 'input', type: 'STRING', data: ['Hi'] }),
    'cut.parquet': table.slice(0, -20),
  });
  const load = (file) => loadCases({ file }, undefined, project.directory);
  expect((await load('direct.parquet')).cases).toMatchObject([{ input: { value: 'Hi' } }]);
  await expect(load('cut.parquet')).rejects.toThrow('not a Parquet file, or it is damaged');
});

test('a time of day in a Parquet table reads as on a clock, also inside a record', async () => {
  const time = { type: 'INT64', logical_type: { type: 'TIME', isAdjustedToUTC: false, unit: 'MICROS' } };
  const table = parquetWriteBuffer({
    columnData: [
      { name: 'input', data: [[{ at: 30_600_000_000n, mg: 5 }], [{ at: 0n, mg: 1 }]] },
      { name: 'expected', data: [72_000_250, 86_400_000] },
    ],
    schema: [
      { name: 'root', num_children: 2 },
      { name: 'input', repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      { name: 'element', repetition_type: 'OPTIONAL', num_children: 2 },
      { name: 'at', repetition_type: 'OPTIONAL', ...time },
      { name: 'mg', repetition_type: 'OPTIONAL', type: 'INT32' },
      { name: 'expected', repetition_type: 'OPTIONAL', type: 'INT32', converted_type: 'TIME_MILLIS' },
    ],
  });
  const { directory } = createProject({ 'doses.parquet': new Uint8Array(table) });
  expect((await loadCases({ file: 'doses.parquet' }, undefined, directory)).cases).toMatchObject([
    { input: { value: [{ at: '08:30:00', mg: 5 }] }, expected: '20:00:00.250' },
    { input: { value: [{ at: '00:00:00', mg: 1 }] }, expected: '24:00:00' },
  ]);
});

test.each([
  ['log.csv', 'input,output,input_tokens\nHi,Hello,3\n', 'conversations'],
  ['log.jsonl', '{"messages": [], "tests": 1}\n{"messages": []}\n', 'conversations'],
  [
    'log.parquet',
    parquet(...['role', 'text'].map((name) => ({ name, type: 'STRING', data: ['user'] }))),
    'conversations',
  ],
  ['log.csv', 'thread_id,input,inputs,expected\n1,Hi,{},Hello\n', 'conversations'],
  ['data.csv', 'Input_Question,Output_Answer\nHi,Hello\n', 'langsmith'],
  ['cases.csv', 'input,expected\nHi,Hello\n', 'table'],
  ['sheet.csv', 'question,__Expected\nHi,Hello\n', 'promptfoo'],
  ['any.json', '{\n"prompts": ["Hi"]}', 'promptfoo'],
  ['any.yaml', '- vars: { a: 1 }\n', 'promptfoo'],
  ['any.yaml', 'tests: { a: { steps: [Hi] } }\n', 'agenteval'],
  ['run.bundle', '', 'bundle'],
])('recognises %s', async (name, content, format) => {
  const file = createProject({ [name]: content }).path(name);
  expect((await recognise(file, {})).format).toBe(format);
});
