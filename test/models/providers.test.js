import { inspect } from 'node:util';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { describe, expect, test } from 'vitest';
import { completion, never, startModel, startServer } from '../support/servers.js';
import {
  ask,
  failureOf,
  KEY,
  modelObject,
  open,
  openOne,
  PIXELS,
  refusal,
  SCHEMA,
  useEnvironment,
} from './support.js';

const REPLY = '{"verdict":"pass"}';
const IMAGE = PIXELS.toString('base64');
const FULL_REQUEST = {
  messages: [
    { role: 'system', content: 'Be fair.' },
    { role: 'user', content: 'Read this label.', images: [{ hash: 'a', mediaType: 'image/png' }] },
  ],
  schema: SCHEMA,
  temperature: 0,
};

// Each answer reports 17,903 input tokens, 17,817 of them cached, and 10 output tokens, in its provider's way.
const responsesApi = {
  path: '/responses',
  answer: (cut) => ({
    output: [
      { type: 'reasoning', id: 'r', summary: [{ type: 'summary_text', text: 'Thinking.' }] },
      {
        type: 'message',
        role: 'assistant',
        id: 'm',
        content: [{ type: 'output_text', text: REPLY, annotations: [] }],
      },
    ],
    incomplete_details: cut ? { reason: 'max_output_tokens' } : null,
    usage: { input_tokens: 17_903, input_tokens_details: { cached_tokens: 17_817 }, output_tokens: 10 },
  }),
  sent: {
    store: false,
    temperature: 0,
    max_output_tokens: 50,
    text: { format: { type: 'json_schema', schema: SCHEMA } },
    input: [
      { content: 'Be fair.' },
      { content: [{ text: 'Read this label.' }, { image_url: `data:image/png;base64,${IMAGE}` }] },
    ],
  },
  model: 'gpt-4o',
  cost: (86 * 2.5 + 17_817 * 1.25 + 10 * 10) / 1e6,
};

const PROVIDERS = {
  openai: { ...responsesApi, variable: 'OPENAI_API_KEY', header: { authorization: `Bearer ${KEY}` } },
  azure: { ...responsesApi, variable: 'AZURE_API_KEY', header: { 'api-key': KEY } },
  anthropic: {
    model: 'claude-haiku-4-5',
    variable: 'ANTHROPIC_API_KEY',
    header: { 'x-api-key': KEY },
    path: '/messages',
    answer: (cut) => ({
      type: 'message',
      content: [
        { type: 'thinking', thinking: 'Thinking.', signature: 's' },
        { type: 'text', text: REPLY },
      ],
      stop_reason: cut ? 'max_tokens' : 'end_turn',
      usage: {
        input_tokens: 36,
        cache_creation_input_tokens: 50,
        cache_read_input_tokens: 17_817,
        output_tokens: 10,
      },
    }),
    sent: {
      temperature: 0,
      max_tokens: 50,
      output_config: { format: { type: 'json_schema', schema: SCHEMA } },
      system: [{ text: 'Be fair.', cache_control: { type: 'ephemeral' } }],
      messages: [
        { content: [{ text: 'Read this label.' }, { source: { media_type: 'image/png', data: IMAGE } }] },
      ],
    },
    cost: (36 * 1 + 50 * 1.25 + 17_817 * 0.1 + 10 * 5) / 1e6,
  },
  google: {
    model: 'gemini-2.5-pro',
    variable: 'GOOGLE_GENERATIVE_AI_API_KEY',
    header: { 'x-goog-api-key': KEY },
    path: '/models/gemini-2.5-pro:generateContent',
    answer: (cut) => ({
      candidates: [
        {
          content: { parts: [{ text: 'Thinking.', thought: true }, { text: REPLY }] },
          finishReason: cut ? 'MAX_TOKENS' : 'STOP',
        },
      ],
      usageMetadata: {
        promptTokenCount: 17_903,
        cachedContentTokenCount: 17_817,
        candidatesTokenCount: 4,
        thoughtsTokenCount: 6,
      },
    }),
    sent: {
      generationConfig: {
        temperature: 0,
        maxOutputTokens: 50,
        responseMimeType: 'application/json',
        responseSchema: { required: ['verdict'] },
      },
      systemInstruction: { parts: [{ text: 'Be fair.' }] },
      contents: [
        { parts: [{ text: 'Read this label.' }, { inlineData: { mimeType: 'image/png', data: IMAGE } }] },
      ],
    },
    cost: (86 * 1.25 + 17_817 * 0.125 + 10 * 10) / 1e6,
  },
  bedrock: {
    model: 'amazon.nova-lite-v1:0',
    variable: 'AWS_BEARER_TOKEN_BEDROCK',
    header: { authorization: `Bearer ${KEY}` },
    path: '/model/amazon.nova-lite-v1%3A0/converse',
    answer: (cut) => ({
      output: {
        message: {
          role: 'assistant',
          content: [{ toolUse: { toolUseId: 't', name: 'json', input: JSON.parse(REPLY) } }],
        },
      },
      stopReason: cut ? 'max_tokens' : 'tool_use',
      usage: { inputTokens: 86, cacheReadInputTokens: 17_817, outputTokens: 10, totalTokens: 17_913 },
    }),
    sent: {
      inferenceConfig: { temperature: 0, maxTokens: 50 },
      toolConfig: { tools: [{ toolSpec: { inputSchema: { json: SCHEMA } } }] },
      system: [{ text: 'Be fair.' }, { cachePoint: { type: 'default' } }],
      messages: [
        { content: [{ text: 'Read this label.' }, { image: { format: 'png', source: { bytes: IMAGE } } }] },
      ],
    },
    cost: (86 * 0.06 + 17_817 * 0.015 + 10 * 0.24) / 1e6,
  },
  'openai-compatible': {
    model: 'gpt-4o',
    variable: 'MY_KEY',
    settings: { apiKeyEnv: 'MY_KEY' },
    header: { authorization: `Bearer ${KEY}` },
    path: '/chat/completions',
    answer: (cut) =>
      completion(`<think>Thinking.</think>\n${REPLY}`, {
        finish: cut ? 'length' : 'stop',
        usage: {
          prompt_tokens: 17_903,
          prompt_tokens_details: { cached_tokens: 17_817 },
          completion_tokens: 10,
        },
      }).body,
    sent: { model: 'gpt-4o', temperature: 0, max_tokens: 50 },
    cost: null,
  },
};

async function startProvider(provider, answer, { environment, ...settings } = {}) {
  const wire = PROVIDERS[provider];
  useEnvironment(environment ?? { [wire.variable]: KEY });
  const { url, requests } = await startServer(answer ?? (() => ({ body: wire.answer() })));
  const model = openOne({
    provider,
    model: wire.model,
    baseUrl: `${url}/v1`,
    maxTokens: 50,
    ...wire.settings,
    ...settings,
  });
  return { model, requests };
}

describe.each(Object.entries(PROVIDERS))('%s', (provider, wire) => {
  test('sends a system message, an image and a schema, and counts cached tokens once', async () => {
    const { model, requests } = await startProvider(provider);
    const { usage, ...generation } = await ask(model, '', FULL_REQUEST);
    expect(requests).toMatchObject([{ url: `/v1${wire.path}`, headers: wire.header, body: wire.sent }]);
    expect(generation).toMatchObject({ text: REPLY, truncated: false, dropped: [] });
    const cost = wire.cost && expect.closeTo(wire.cost, 10);
    expect(usage).toEqual({ inputTokens: 17_903, cachedTokens: 17_817, outputTokens: 10, cost });
  });

  test('says when the reply was cut off', async () => {
    const { model } = await startProvider(provider, () => ({ body: wire.answer(true) }));
    expect((await ask(model, '', FULL_REQUEST)).truncated).toBe(true);
  });

  test('names a missing variable without calling', async () => {
    const { model, requests } = await startProvider(provider, undefined, { environment: {} });
    await expect(ask(model)).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringContaining(wire.variable),
    });
    expect(requests).toEqual([]);
  });

  test('stops at a wrong key, names the variable and keeps neither key nor request', async () => {
    const { model, requests } = await startProvider(provider, () => refusal(401, `Incorrect key: ${KEY}`));
    const error = await failureOf(ask(model, 'I take warfarin.'));
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(wire.variable) });
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/canary|warfarin/);
    expect(requests).toHaveLength(1);
  });

  test('drops a refused temperature, remembers and reports it', async () => {
    const { model, requests } = await startProvider(provider, ({ body }) =>
      JSON.stringify(body).includes('"temperature"')
        ? refusal(400, "Unsupported value: 'temperature'")
        : { body: wire.answer() },
    );
    expect((await ask(model, '', FULL_REQUEST)).dropped).toEqual(['temperature']);
    expect((await ask(model, '', FULL_REQUEST)).dropped).toEqual(['temperature']);
    expect(requests).toHaveLength(3);
  });

  test('gives up on calls that hang', async () => {
    const { model } = await startProvider(provider, never, { timeout: 0.05 });
    await expect(ask(model)).rejects.toMatchObject({ name: 'DeadlineError' });
  });
});

test('the direct client sends what the SDK for compatible servers would', async () => {
  const { spec, requests } = await startModel(() => REPLY);
  const sdk = createOpenAICompatible({
    name: 'local',
    baseURL: spec.baseUrl,
    supportsStructuredOutputs: true,
  });
  await ask(openOne({ ...spec, maxTokens: 50 }), '', FULL_REQUEST);
  await ask(openOne({ use: sdk(spec.model), maxTokens: 50 }), '', FULL_REQUEST);
  expect(requests[0].body).toEqual(requests[1].body);
});

test('a compatible server gets no key that was not named for it, and gets its own options', async () => {
  useEnvironment({ OPENAI_API_KEY: KEY });
  const { spec, requests } = await startModel(() => REPLY);
  await ask(openOne({ ...spec, providerOptions: { 'openai-compatible': { seed: 7 } } }));
  expect(JSON.stringify(requests)).not.toContain(KEY);
  expect(requests[0].body.seed).toBe(7);
});

test('reports a parameter that the SDK leaves out by itself', async () => {
  const { model, requests } = await startProvider('openai', undefined, { model: 'gpt-5-mini' });
  expect((await ask(model, '', FULL_REQUEST)).dropped).toEqual(['temperature']);
  expect(requests[0].body).not.toHaveProperty('temperature');
});

test.each(['openai', 'azure'])('%s stores a response only when asked to', async (provider) => {
  for (const [options, store] of [
    [{ user: 'team' }, false],
    [{ store: true }, true],
  ]) {
    const { model, requests } = await startProvider(provider, undefined, {
      providerOptions: { [provider]: options },
    });
    await ask(model);
    expect(requests[0].body).toMatchObject({ ...options, store });
  }
});

test('Bedrock signs with an AWS key pair', async () => {
  const environment = {
    AWS_ACCESS_KEY_ID: 'test-id',
    AWS_SECRET_ACCESS_KEY: KEY,
    AWS_SESSION_TOKEN: 'temporary',
    AWS_REGION: 'eu-west-2',
  };
  const { model, requests } = await startProvider('bedrock', undefined, { environment });
  await ask(model, '', FULL_REQUEST);
  expect(requests[0].headers.authorization).toMatch(
    /^AWS4-HMAC-SHA256 Credential=test-id\/\d+\/eu-west-2\/bedrock/,
  );
  expect(requests[0].headers['x-amz-security-token']).toBe('temporary');
});

test('Bedrock goes on without caching where a model forbids it', async () => {
  const message = 'You invoked an unsupported model or your request did not allow prompt caching.';
  const { model } = await startProvider('bedrock', ({ body }) =>
    body.system.length > 1 ? { status: 403, body: { message } } : { body: PROVIDERS.bedrock.answer() },
  );
  expect(await ask(model, '', FULL_REQUEST)).toMatchObject({ text: REPLY, dropped: ['cache_control'] });
});

test("a prompt that Google's filter blocks is an error and not an empty reply", async () => {
  const { model } = await startProvider('google', () => ({
    body: { promptFeedback: { blockReason: 'SAFETY' } },
  }));
  await expect(ask(model)).rejects.toThrow('content filter');
});

describe('a model object', () => {
  test('keeps its own transport, and its errors lose the request and the key', async () => {
    const { url } = await startServer(() =>
      refusal(400, 'Key sk-ant-api03-abc may not send: I take warfarin daily'),
    );
    const error = await failureOf(
      ask(
        openOne(createAnthropic({ baseURL: url, apiKey: 'sk-ant-api03-abc' })('claude-haiku-4-5')),
        'I take warfarin daily',
      ),
    );
    expect(error.message).toContain('HTTP 400 (Key [key] may not send:');
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/api03|warfarin/);
  });

  test('is priced, and not stored by OpenAI', async () => {
    const { url, requests } = await startServer(() => ({ body: responsesApi.answer() }));
    const { usage } = await ask(openOne(createOpenAI({ baseURL: url, apiKey: KEY })('gpt-4o')));
    expect(usage.cost).toBeCloseTo(responsesApi.cost, 10);
    expect(requests[0].body.store).toBe(false);
  });

  test.each([
    ['openai.chat', { inputTokens: 100, cachedInputTokens: 90, outputTokens: 10, reasoningTokens: 6 }],
    ['anthropic.messages', { inputTokens: 10, cachedInputTokens: 90, outputTokens: 10 }],
    [
      'google.generative-ai',
      { inputTokens: 100, cachedInputTokens: 90, outputTokens: 4, reasoningTokens: 6 },
    ],
  ])('of version 2 from %s is counted like any other', async (provider, usage) => {
    const warnings = [{ type: 'unsupported-setting', setting: 'temperature' }];
    const result = { content: [{ type: 'text', text: 'Hi' }], finishReason: 'length', usage, warnings };
    expect(
      await ask(openOne(modelObject(() => result, { provider, specificationVersion: 'v2' }))),
    ).toMatchObject({
      text: 'Hi',
      truncated: true,
      dropped: ['temperature'],
      usage: { inputTokens: 100, cachedTokens: 90, outputTokens: 10, cost: null },
    });
  });

  test('of version 4 gets tagged images, and neither a draft nor an interrupted reply is its answer', async () => {
    const object = modelObject(
      (_, index) =>
        index === 0 ? { finishReason: { unified: 'interrupted' } } : { structuredOutputText: REPLY },
      { specificationVersion: 'v4' },
    );
    expect((await ask(openOne(object), '', FULL_REQUEST)).text).toBe(REPLY);
    expect(object.calls).toHaveLength(2);
    expect(object.calls[0].prompt[1].content[1].data).toEqual({ type: 'data', data: PIXELS });
  });

  test('of another version is refused', async () => {
    await expect(ask(openOne(modelObject(() => 'Hi', { specificationVersion: 'v1' })))).rejects.toThrow(
      'v2 to v4',
    );
  });
});

describe('prices', () => {
  const tokens = { inputTokens: 17_903, cachedTokens: 17_817, outputTokens: 10 };

  test('a stated price wins over the list', async () => {
    const models = open({
      own: { provider: 'openai', model: 'gpt-4o', price: { input: 2, cachedInput: 1, output: 3 } },
    });
    expect(await models.priceOf('own', tokens)).toBeCloseTo((86 * 2 + 17_817 + 30) / 1e6, 10);
  });

  test.each(['openai/no-such-model', 'google/gemma-3'])(
    '%s has no price, which is not zero',
    async (spec) => {
      expect(await open({ spec }).priceOf('spec', tokens)).toBeNull();
    },
  );

  test('a reply without token counts has no cost, whatever the price', async () => {
    const { spec } = await startModel(() => completion('Hi', { usage: null }));
    expect((await ask(openOne({ ...spec, price: { input: 1, output: 1 } }))).usage.cost).toBeNull();
  });
});
