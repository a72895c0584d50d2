import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { modelSchema } from '../../src/project/schema/model.ts';
import { completion, never, startModel } from '../support/servers.js';
import {
  ask,
  askMany,
  failureOf,
  KEY,
  modelObject,
  open,
  openOne,
  refusal,
  SCHEMA,
  useEnvironment,
} from './support.js';

const errorsIn = (outcomes) => outcomes.filter((outcome) => outcome instanceof Error);
const statusError = (statusCode, responseHeaders) =>
  Object.assign(new Error('No'), { statusCode, responseHeaders });
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs `work` on a simulated clock, and returns its result with the seconds that it took. */
async function simulate(work) {
  await ask(openOne(modelObject(() => 'Loads the code.')));
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const start = performance.now();
  const finished = work().then((result) => ({ result, seconds: (performance.now() - start) / 1000 }));
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  return finished;
}

describe('throttling', () => {
  test('200 calls finish against an endpoint that takes two at once', async () => {
    let active = 0;
    const { spec, requests } = await startModel(async () => {
      if (active === 2) return refusal(429, 'Slow down.', { 'retry-after': '1' });
      active++;
      await sleep(2);
      active--;
      return 'Hi';
    });
    expect(errorsIn(await askMany(openOne(spec), 200, 64))).toEqual([]);
    expect(requests.length).toBeGreaterThan(200);
    expect(requests.length).toBeLessThan(350);
  });

  test('any capacity is found, with no errors and little time lost', async () => {
    const worlds = fc.record({
      capacity: fc.integer({ min: 1, max: 20 }),
      callMs: fc.integer({ min: 200, max: 3000 }),
    });
    const property = fc.asyncProperty(worlds, async ({ capacity, callMs }) => {
      let active = 0;
      const use = modelObject(async () => {
        if (active === capacity) throw statusError(429, { 'retry-after': '1' });
        active++;
        await wait(callMs);
        active--;
        return 'Hi';
      });
      const { result, seconds } = await simulate(() => askMany(openOne(use), 200, 32));
      expect(errorsIn(result)).toEqual([]);
      expect(seconds).toBeLessThan((1.5 * Math.ceil(200 / capacity) * callMs) / 1000 + 3);
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  });

  test('models of one endpoint wait together, and waiting is not latency', async () => {
    const use = modelObject(async (_, index) => {
      if (index === 0) throw statusError(429, { 'retry-after': '20' });
      await wait(100);
      return 'Hi';
    });
    const models = open({ writer: use, judge: use });
    const { result } = await simulate(async () => {
      const start = performance.now();
      const first = ask(models.get('writer'));
      await wait(1000);
      const second = await ask(models.get('judge'));
      return { waited: performance.now() - start, latencies: [(await first).latencyMs, second.latencyMs] };
    });
    expect(result.waited).toBeGreaterThan(20_000);
    expect(result.latencies).toEqual([100, 100]);
  });

  test('concurrency recovers after a burst', async () => {
    const use = modelObject(async (_, index) => {
      if (index < 32) throw statusError(429, { 'retry-after': '1' });
      await wait(1000);
      return 'Hi';
    });
    const { result, seconds } = await simulate(() => askMany(openOne(use), 640, 32));
    expect(errorsIn(result)).toEqual([]);
    expect(seconds).toBeLessThan(35);
  });

  test('a server that answers one call at a time is sent no more than it can finish', async () => {
    let line = Promise.resolve();
    const use = modelObject(({ abortSignal }) => {
      line = line.then(() => abortSignal.aborted || wait(14_000));
      return line.then(() => 'Hi');
    });
    const { result } = await simulate(() => askMany(openOne(use), 100, 16));
    expect(errorsIn(result)).toEqual([]);
  });

  test('maxConcurrency holds for all models of the endpoint', async () => {
    let active = 0;
    let most = 0;
    const { spec } = await startModel(async () => {
      most = Math.max(most, ++active);
      await sleep(5);
      active--;
      return 'Hi';
    });
    await askMany(open({ writer: { ...spec, maxConcurrency: 3 }, judge: spec }).get('judge'), 30, 10);
    expect(most).toBe(3);
  });
});

describe('a model that is down', () => {
  const failAfter = (ms, error) => () => wait(ms).then(() => Promise.reject(error));

  test.each([
    ['fails at once', failAfter(5, statusError(500)), 10],
    ['fails after a moment', failAfter(240, statusError(500)), 30],
    ['fails slowly', failAfter(5000, statusError(504)), 30],
    ['hangs', never, 21],
    ['throttles for ever', failAfter(5, statusError(429)), 70],
    ['asks for an hour', failAfter(5, statusError(429, { 'retry-after': '3600' })), 1],
  ])('and %s does not hold up 1,000 calls', async (_, answer, mostSeconds) => {
    const { result, seconds } = await simulate(() =>
      askMany(openOne({ use: modelObject(answer), timeout: 10 }), 1000, 16),
    );
    expect(result.filter(({ name }) => name === 'UnavailableError' || name === 'DeadlineError')).toHaveLength(
      1000,
    );
    expect(seconds).toBeLessThan(mostSeconds);
  });

  test('is used again once it is back', async () => {
    let down = true;
    const model = openOne({ use: modelObject(() => (down ? never() : 'Hi')), timeout: 10 });
    const { result } = await simulate(async () => {
      await askMany(model, 100, 16);
      down = false;
      await wait(30_000);
      return askMany(model, 100, 16);
    });
    expect(errorsIn(result)).toEqual([]);
  });

  test('cases that always fail do not take good ones with them', async () => {
    const isBad = ({ prompt }) => Number(prompt[0].content[0].text.slice('Case '.length)) < 50;
    const use = modelObject((options) => (isBad(options) ? Promise.reject(statusError(500)) : 'Hi'));
    const { result } = await simulate(() => askMany(openOne(use), 100, 16));
    expect(errorsIn(result)).toHaveLength(50);
  });
});

describe('one bad attempt', () => {
  test.each([
    ['a hang', never],
    ['a server error', () => refusal(503, 'Loading.')],
    ['a page instead of JSON', () => ({ body: '<html>' })],
    ['an error under status 200', () => ({ body: { error: { code: 502, message: 'Upstream failed.' } } })],
  ])('%s is tried again', async (_, bad) => {
    const { spec } = await startModel((_, index) => (index === 0 ? bad() : 'Hi'));
    expect((await ask(openOne({ ...spec, timeout: 0.5 }))).text).toBe('Hi');
  });
});

describe('refused parameters', () => {
  test('several are dropped in turn, and max_tokens goes by its newer name', async () => {
    const { spec, requests } = await startModel(({ body }) => {
      const name = ['response_format', 'max_tokens', 'temperature'].find((key) => key in body);
      return name ? refusal(400, `Unsupported parameter: '${name}'.`) : 'Hi';
    });
    const model = openOne({ ...spec, maxTokens: 9 });
    expect((await ask(model, 'Hi', { schema: SCHEMA, temperature: 0 })).dropped).toEqual([
      'response_format',
      'max_tokens',
      'temperature',
    ]);
    expect((await ask(model)).dropped).toEqual(['max_tokens']);
    expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, undefined, 9, 9, 9]);
  });

  test('a 500 that names response_format is a refusal', async () => {
    const { spec } = await startModel(({ body }) =>
      body.response_format ? refusal(500, 'response_format.type must be text or json_object') : 'Hi',
    );
    expect((await ask(openOne(spec), 'Hi', { schema: SCHEMA })).dropped).toEqual(['response_format']);
  });

  test('an echo of the request does not take other parameters with it', async () => {
    const { spec } = await startModel(({ body }) =>
      body.response_format
        ? { status: 422, body: { detail: [{ loc: ['response_format'], msg: 'Extra input', input: body }] } }
        : 'Hi',
    );
    expect((await ask(openOne(spec), 'Hi', { schema: SCHEMA, temperature: 0 })).dropped).toEqual([
      'response_format',
    ]);
  });

  test("a refusal that quotes a patient's temperature changes nothing", async () => {
    const { spec, requests } = await startModel(({ prompt }) =>
      prompt === 'Hello' ? 'Hi' : refusal(400, `Flagged: ${prompt}`),
    );
    const model = openOne({ ...spec, temperature: 0.3 });
    const error = await failureOf(ask(model, 'My temperature is 39 degrees.'));
    expect(error).toMatchObject({
      name: 'Error',
      message: 'models.judge: The endpoint answered HTTP 400 (Flagged: …).',
    });
    expect((await ask(model, 'Hello', { temperature: 0 })).dropped).toEqual([]);
    expect(requests.at(-1).body.temperature).toBe(0.3);
  });
});

describe('where going on is pointless', () => {
  test.each([
    [refusal(404, 'The model `scripted` does not exist'), "model's name"],
    [{ status: 400, body: { message: 'The provided model identifier is invalid.' } }, "model's name"],
    [refusal(400, 'API key not valid. Please pass a valid API key.'), 'MY_KEY'],
    [refusal(403, `Forbidden for ${KEY}`), '(Forbidden for [key]). Check the key in MY_KEY'],
    [
      { status: 429, body: { error: { message: 'You exceeded your quota.', code: 'insufficient_quota' } } },
      'Add credit',
    ],
    [refusal(400, 'Your credit balance is too low to access the Anthropic API.'), 'Add credit'],
    [{ status: 307, headers: { location: '/elsewhere' }, body: '' }, 'redirects'],
  ])('%j stops after one request', async (response, remedy) => {
    useEnvironment({ MY_KEY: KEY });
    const { spec, requests } = await startModel(() => response);
    await expect(ask(openOne({ ...spec, apiKeyEnv: 'MY_KEY' }))).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringContaining(remedy),
    });
    expect(requests).toHaveLength(1);
  });

  test('a key with a line break in it is refused without being shown', async () => {
    useEnvironment({ MY_KEY: `${KEY}\nmore` });
    const { spec } = await startModel(() => 'Hi');
    const { message } = await failureOf(ask(openOne({ ...spec, apiKeyEnv: 'MY_KEY' })));
    expect(message).toContain('MY_KEY holds a line break');
    expect(message).not.toContain(KEY);
  });

  test('a mistyped name says who asked and what was meant', () => {
    expect(() => open({ judge: 'openai/gpt-4o' }).get('jugde', 'rubric.yaml')).toThrow(
      /^rubric.yaml: .*Did you mean "judge"/,
    );
  });

  test.each([
    [{}, 'needs a baseUrl'],
    [{ baseUrl: 'localhost:8080' }, 'starts with http'],
    [{ baseUrl: 'http://me:secret@127.0.0.1/v1' }, 'password'],
    [{ baseUrl: 'http://127.0.0.1/v1', apiKeyEnv: 'gsk_4f9Xk2LmQ8vTz1Rb7Yw3Nc6Hd' }, 'never the key itself'],
  ])('%j is refused in the configuration', (settings, problem) => {
    expect(() => modelSchema.parse({ provider: 'openai-compatible', model: 'm', ...settings })).toThrow(
      problem,
    );
  });
});

test('aborting ends calls that are in flight, queued or backing off', async () => {
  const { spec, requests } = await startModel((_, index) => (index === 0 ? refusal(500, 'No.') : never()));
  const model = openOne({ ...spec, maxConcurrency: 1 });
  const controller = new AbortController();
  const calls = [1, 2, 3].map(() => failureOf(ask(model, 'Hi', { signal: controller.signal })));
  await vi.waitUntil(() => requests.length === 2, { timeout: 10_000 });
  controller.abort('stopped');
  expect(await Promise.all(calls)).toEqual(['stopped', 'stopped', 'stopped']);
  expect(requests).toHaveLength(2);
});

test.each([
  ['reasoning that was cut off', completion('<think>First,', { finish: 'length' }), ''],
  [
    'a list of parts',
    completion([
      { type: 'thinking', thinking: 'Hm.' },
      { type: 'text', text: 'Hi' },
    ]),
    'Hi',
  ],
  ['a refusal', { body: { choices: [{ message: { content: null, refusal: 'I cannot.' } }] } }, 'I cannot.'],
])('reads %s', async (_, response, text) => {
  const { spec } = await startModel(() => response);
  expect((await ask(openOne(spec))).text).toBe(text);
});

test('identity covers what decides the answers and nothing else', () => {
  const settings = {
    provider: 'openai',
    model: 'gpt-4o',
    temperature: 0,
    maxTokens: 9,
    providerOptions: { openai: { user: 'a' } },
  };
  const rest = {
    baseUrl: 'http://127.0.0.1/v1',
    apiKeyEnv: 'MY_KEY',
    timeout: 1,
    maxConcurrency: 1,
    price: { input: 1, output: 1 },
  };
  expect(openOne({ ...settings, ...rest }).identity).toEqual(settings);
});

test('a key that the endpoint repeats in a reply is hidden', async () => {
  useEnvironment({ GATEWAY_KEY: KEY });
  const { spec } = await startModel(() => `The key ${KEY} has expired.`);
  expect((await ask(openOne({ ...spec, apiKeyEnv: 'GATEWAY_KEY' }))).text).toBe('The key [key] has expired.');
});
