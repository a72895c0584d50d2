import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTemplate } from '../../src/targets/template.ts';
import { completion, never, startModel } from '../support/servers.js';
import { caseOf, IMAGE, IMAGE_URL, open, outcomes } from './support.js';

async function openModel({ prompt, script = () => 'Fine.', suites, timeout, ...spec } = {}) {
  const model = await startModel(script);
  const setting = {
    models: { writer: { ...model.spec, timeout } },
    prompts: prompt ? { prompt } : {},
    suites,
  };
  const opened = await open({ model: 'writer', ...spec }, setting);
  return { ...opened, model, sent: () => model.requests.at(-1).body.messages };
}

const system = (content) => ({ role: 'system', content });
const user = (content) => ({ role: 'user', content });

function memoryCache() {
  const entries = new Map();
  return { get: async (key) => entries.get(key), set: (key, value) => entries.set(key, value) };
}

describe('a model target’s prompt', () => {
  test.each([
    [undefined, 'Hi', undefined, [user('Hi')]],
    ['Be kind.', 'Hi', undefined, [system('Be kind.'), user('Hi')]],
    ['Be kind.', 'Hi', { age: 61 }, [system('Be kind.\n\nContext:\n{"age":61}'), user('Hi')]],
    [
      'Be {{options.tone}}; age {{ context.age }}.',
      'Hi',
      { age: 61 },
      [system('Be warm; age 61.'), user('Hi')],
    ],
    ['Read {{input}}', { a: '<b>' }, 'diabetic', [system('Context:\ndiabetic'), user('Read {"a":"<b>"}')]],
    [
      '{{input.Drug name}} {{"a": 1}} \\{{input}}',
      { 'Drug name': 'x' },
      undefined,
      [user('x {{"a": 1}} {{input}}')],
    ],
  ])('%s with %j and %j', async (prompt, input, context, expected) => {
    const { ask, sent } = await openModel({ prompt, options: { tone: 'warm' } });
    await ask(input, { context });
    expect(sent()).toEqual(expected);
  });

  test('keeps earlier messages and images', async () => {
    const { ask, sent } = await openModel({ prompt: 'Label: {{input}}' });
    const earlier = [system('Scan.'), user('Hi'), { role: 'assistant', content: 'Hello' }];
    await ask('this', { messages: [...earlier, { ...user('this'), images: [IMAGE] }] });
    expect(sent().slice(0, 3)).toEqual(earlier);
    expect(sent()[3].content).toContainEqual({ type: 'text', text: 'Label: this' });
    expect(sent()[3].content).toContainEqual({ type: 'image_url', image_url: { url: IMAGE_URL } });
  });

  test('is refused before any call if a variable has no value', async () => {
    const suites = [{ name: 'main', cases: [caseOf('a', { drug: 'x' }), caseOf('b', { name: 'Private' })] }];
    await expect(openModel({ prompt: '{{input.drug}}', suites })).rejects.toThrow(
      'case b of suite main: There is no value for {{input.drug}}: "input" has name.',
    );
    await expect(openModel({ prompt: '{{expected}}' })).rejects.toThrow('There is no variable {{expected}}');
    await expect(openModel({ prompt: '{{options.tone}}' })).rejects.toThrow('"options" has no keys');
  });

  test('takes any value as data', () => {
    const template = parseTemplate('<{{input}}|{{context}}>', ['input', 'context'], 'prompt');
    const awkward = fc.string({
      unit: fc.constantFrom('{{', '}}', 'input', 'context', '$&', '$1', '\\', '<', '{#'),
    });
    fc.assert(
      fc.property(awkward, awkward, (input, context) => {
        expect(template.text({ input, context }, 'case')).toBe(`<${input}|${context}>`);
      }),
      { seed: 7 },
    );
  });
});

describe('a model target', () => {
  test('asks for a schema and gives the reply as JSON', async () => {
    const schema = { type: 'object', properties: { drug: { type: 'string' } } };
    const replies = ['{"drug":"a"}', '```json\n{"drug":"b"}\n```', 'Sorry.'];
    const { ask, model } = await openModel({ schema, script: (_, index) => replies[index] });
    expect([(await ask('1')).output, (await ask('2')).output]).toEqual([{ drug: 'a' }, { drug: 'b' }]);
    await expect(ask('3')).rejects.toThrow(/not the JSON.*Sorry\./);
    expect(model.requests[0].body.response_format.json_schema.schema).toMatchObject(schema);
  });

  test('answers the same request from the cache, at no cost and with no latency', async () => {
    const { ask, model } = await openModel({ script: (_, index) => `Reply ${index}` });
    const cache = memoryCache();
    expect(await ask('a', { cache })).toMatchObject({
      origin: 'live',
      usage: { inputTokens: 100, cost: null },
    });
    const hit = await ask('a', { cache });
    expect(hit).toMatchObject({ output: 'Reply 0', origin: 'cached', usage: { inputTokens: 0, cost: 0 } });
    expect(hit.latencyMs).toBeUndefined();
    await Promise.all([
      ask('a'),
      ask('b', { cache }),
      ask('a', { cache, context: 1 }),
      ask('a', { cache, images: [IMAGE] }),
    ]);
    expect(model.requests).toHaveLength(5);
  });

  test('crashes on a truncated or empty reply, and keeps neither', async () => {
    const replies = [completion('Take two and', { finish: 'length' }), ' ', 'Whole.'];
    const { ask } = await openModel({ script: (_, index) => replies[index] });
    const cache = memoryCache();
    await expect(ask('a', { cache })).rejects.toThrow('cut off at the token limit');
    await expect(ask('a', { cache })).rejects.toThrow('empty');
    expect(await ask('a', { cache })).toMatchObject({ output: 'Whole.', origin: 'live' });
  });

  test('keeps its model’s deadline', async () => {
    const { ask } = await openModel({ timeout: 0.1, script: never });
    expect(await outcomes([ask('a')])).toEqual(['DeadlineError']);
  });
});
