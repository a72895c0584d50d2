import { onTestFinished, vi } from 'vitest';
import { openModels } from '../../src/models/open-models.ts';
import { modelSchema } from '../../src/project/schema/model.ts';

export const KEY = 'canary-key-7f3a';
export const PIXELS = Buffer.from('not really a picture');
export const SCHEMA = {
  type: 'object',
  properties: { verdict: { type: 'string' } },
  required: ['verdict'],
  additionalProperties: false,
};

/** Replaces every key and proxy of the real environment for one test. */
export function useEnvironment(variables = {}) {
  for (const name of Object.keys(process.env)) {
    if (/^(OPENAI|ANTHROPIC|GOOGLE|AZURE|AWS)_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  }
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

export function open(specs) {
  const models = openModels(
    Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, modelSchema.parse(spec)])),
  );
  onTestFinished(() => models.close());
  return models;
}

export function ask(model, content = 'Hello', request = {}) {
  const defaults = {
    messages: [{ role: 'user', content }],
    readImage: async () => PIXELS,
    signal: new AbortController().signal,
  };
  return model.generate({ ...defaults, ...request });
}

export const openOne = (spec) => open({ judge: spec }).get('judge', 'test');
export const refusal = (status, message, headers) => ({ status, headers, body: { error: { message } } });
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It succeeded.')),
    (error) => error,
  );

/** Asks `count` times, `width` at once, as a run does. Each outcome is a generation or an error. */
export async function askMany(model, count, width) {
  const outcomes = [];
  let next = 0;
  const work = async () => {
    while (next < count) outcomes.push(await ask(model, `Case ${next++}`).catch((error) => error));
  };
  await Promise.all(Array.from({ length: width }, work));
  return outcomes;
}

/** An AI SDK model object whose `answer(options, index)` returns the reply's text or parts of a result. */
export function modelObject(
  answer,
  { provider = 'scripted', modelId = 'scripted', specificationVersion = 'v3' } = {},
) {
  const calls = [];
  return {
    specificationVersion,
    provider,
    modelId,
    calls,
    async doGenerate(options) {
      const result = await answer(options, calls.push(options) - 1);
      return {
        content: [{ type: 'text', text: result }],
        finishReason: { unified: 'stop' },
        usage: { inputTokens: { total: 10 }, outputTokens: { total: 2 } },
        warnings: [],
        ...(typeof result === 'object' && result),
      };
    },
  };
}
