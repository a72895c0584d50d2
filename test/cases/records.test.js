import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { casesIn, jsonCases, load, refusal } from './support.js';

const RECORDS = [
  { id: 1, input: { drug: 'metformin', mg: 500 }, expected: 0, category: 'dose', tags: ['a'] },
  { id: 'b', input: 'Hello', context: { age: 70 }, must_pass: true, subject: 12 },
];
const LINES = RECORDS.map((record) => JSON.stringify(record)).join('\r\n\r\n');

test('values keep their types', async () => {
  const hash = expect.stringMatching(/^[\da-f]{64}$/);
  expect(await jsonCases(RECORDS)).toEqual([
    {
      id: '1',
      hash,
      input: { kind: 'value', value: RECORDS[0].input },
      expected: 0,
      segments: { category: 'dose', tags: ['a'] },
    },
    {
      id: 'b',
      hash,
      input: { kind: 'value', value: 'Hello' },
      context: { age: 70 },
      mustPass: true,
      subject: '12',
      segments: {},
    },
  ]);
});

test.each([
  ['cases.json', JSON.stringify({ cases: RECORDS })],
  ['cases.json', `\uFEFF${JSON.stringify({ version: 2, cases: RECORDS }, null, 2)}`],
  ['cases.json', LINES],
  ['cases.jsonl', LINES],
  ['cases.jsonl', JSON.stringify(RECORDS)],
  ['cases.yaml', RECORDS],
  ['cases.YML', { cases: RECORDS }],
])('%s, form %#, gives the same cases as a JSON list', async (file, content) => {
  expect(await casesIn(file, content)).toEqual(await jsonCases(RECORDS));
});

test('a key named __proto__ is data like any other', async () => {
  const [testCase] = await casesIn(
    'cases.json',
    '[{"input": {"__proto__": {"a": 1}}, "__proto__": {"category": "x"}}]',
  );
  expect(JSON.stringify(testCase.input.value)).toBe('{"__proto__":{"a":1}}');
  expect(testCase.segments).toStrictEqual({ _proto_: { category: 'x' } });
  expect(testCase.segments.category).toBeUndefined();
});

test.each([
  ['cases.json', '[]', /There are no cases/],
  ['cases.yaml', '# none yet', /There are no cases/],
  ['cases.json', '["Hello"]', /item 1: This is not an object/],
  ['cases.json', '[\n{"input": "a"}\n{"input": "b"}]', /not valid JSON at line 3, character 1/],
  [
    'cases.json',
    '[\n{"input": "a"},\n{"input": NaN},\n{"input": "c"}]',
    /not valid JSON at line 3, character 11/,
  ],
  ['cases.json', '[\n{"input": "a"},\n{"input": "b"},\n]', /not valid JSON at line 4, character 1/],
  ['cases.json', '[\n{"input": "a"},\n', /not valid JSON at line 3/],
  ['cases.yaml', '- input: a\n- { input: Can I skip, or double it? }', /line 2: .*holds a comma/],
  ['cases.jsonl', '{"input": "a"}\n\n{"input": "b', /line 3: This is not valid JSON/],
  ['cases.yaml', 'cases:\n  - input: a\n\n  - id: b\n', /line 4: Its input is empty/],
  ['cases.yaml', '- input: {{ 7*7 }}', /line 1: This is not valid YAML/],
  ['cases.json', '[{"input": {}}]', /item 1: Its input is empty/],
  ['cases.json', '[{"input": "a", "Input": "b"}]', /"input" and "Input" have the same name/],
  ['cases.json', '[{"input": {"record": 12345678901234567891}}]', /too large to be read exactly/],
  ['cases.json', `[{"input": ${'['.repeat(5000)}${']'.repeat(5000)}}]`, /more than 100 levels/],
])('%s, fault %#, is refused', async (file, content, message) => {
  expect(await refusal(casesIn(file, content))).toMatch(message);
});

test('digits with a leading zero keep it in YAML', async () => {
  const cases = await casesIn('cases.yaml', '- { id: 007, input: { code: 0093, mg: 0.5, left: 0 } }');
  expect(cases).toMatchObject([{ id: '007', input: { value: { code: '0093', mg: 0.5, left: 0 } } }]);
});

test('broken JSON is not quoted in the message', async () => {
  expect(await refusal(casesIn('cases.json', '[{"input": warfarin}]'))).not.toContain('warfarin');
});

describe('a command', () => {
  const node = (script, ...args) => [process.execPath, '-e', script, ...args];

  test.each([JSON.stringify([{ input: '$HOME; *' }]), '{"input": "$HOME; *"}\n', 'input\n$HOME; *'])(
    'may print %j, and gets its arguments without a shell',
    async (output) => {
      const { cases } = await load({ command: node('process.stdout.write(process.argv[1])', output) });
      expect(cases).toMatchObject([{ input: { value: '$HOME; *' } }]);
    },
  );

  test('runs in the folder of the configuration, with nothing to wait for on its input', async () => {
    const { directory } = createProject({ 'rows.csv': 'input\nHello' });
    const command = node('fs.readFileSync(0); console.log(fs.readFileSync("rows.csv", "utf8"))');
    expect((await load({ command }, undefined, directory)).cases).toHaveLength(1);
  });

  test('that fails gives its exit code, and none of what it printed', async () => {
    const command = node('console.log("input\\nwarfarin"); console.error("warfarin"); process.exitCode = 3');
    const message = await refusal(load({ command }));
    expect(message).toContain('failed with exit code 3');
    expect(message).not.toContain('warfarin');
  });

  test('that is missing, silent or too slow is refused', async () => {
    expect(await refusal(load({ command: ['./no-such-program'] }))).toContain(
      'could not be started (ENOENT)',
    );
    expect(await refusal(load({ command: node('') }))).toContain('There are no cases');
    const slow = { command: node('setInterval(() => {}, 1000)'), timeout: 0.2 };
    expect(await refusal(load(slow))).toContain('did not finish within 0.2 s');
  });

  test('that leaves its output unfinished is refused', async () => {
    const child = JSON.stringify(['-e', 'setTimeout(() => {}, 3000)']);
    const script = `console.log("input\\nfirst"); child_process.spawn(process.execPath, ${child}, { stdio: "inherit" }).unref()`;
    expect(await refusal(load({ command: node(script), timeout: 1 }))).toContain('did not finish within 1 s');
  });

  test('stops when the run is interrupted', async () => {
    const controller = new AbortController();
    const loading = load({ command: node('setInterval(() => {}, 1000)') }, undefined, '.', controller.signal);
    controller.abort(new Error('Interrupted'));
    await expect(loading).rejects.toThrow('Interrupted');
  });
});
