import * as z from 'zod';
import { isObject } from '../../core/json.ts';
import { didYouMean } from '../../core/words.ts';
import { json, seconds, text } from './common.ts';

const PROVIDERS = ['openai', 'anthropic', 'google', 'azure', 'bedrock', 'openai-compatible'] as const;

// A long mix of small letters and digits is a pasted key, which later messages would repeat.
const VARIABLE_NAME = /^(?!(?=.*[a-z])(?=.*\d).{24})[A-Za-z_]\w*$/;

const dollars = z.number().min(0);

const settings = {
  temperature: z.number().min(0).optional(),
  maxTokens: z.int().positive().optional(),
  timeout: seconds.optional().describe('Seconds that one attempt may take.'),
  maxConcurrency: z.int().positive().optional().describe('The most calls to this endpoint at once.'),
  price: z
    .strictObject({ input: dollars, cachedInput: dollars.optional(), output: dollars })
    .optional()
    .describe('US dollars per million tokens.'),
  providerOptions: z.record(text, z.record(text, json)).optional(),
};

const baseUrl = z
  .url({ protocol: /^https?$/, error: 'Give an address that starts with http:// or https://.' })
  .refine(
    (url) => !/^[^/]*\/\/[^/]*@/.test(url),
    'Leave the password out of the address, and set apiKeyEnv.',
  );

const endpoint = {
  model: text,
  baseUrl: baseUrl.optional(),
  apiKeyEnv: z
    .string()
    .regex(
      VARIABLE_NAME,
      'Give the name of an environment variable, such as MY_API_KEY, and never the key itself.',
    )
    .optional()
    .describe('The environment variable that holds the key.'),
};

const isReachable = (spec: { provider: string; baseUrl?: string }) =>
  spec.provider !== 'openai-compatible' || spec.baseUrl !== undefined;
const NEEDS_ADDRESS = 'An openai-compatible model needs a baseUrl, such as http://127.0.0.1:11434/v1.';

const providerModel = z
  .strictObject({
    provider: z.enum(PROVIDERS, {
      error: ({ input }) =>
        `${didYouMean(String(input), PROVIDERS)} For Ollama, vLLM and the like, write { provider: openai-compatible, model, baseUrl }.`,
    }),
    ...endpoint,
    ...settings,
  })
  .refine(isReachable, NEEDS_ADDRESS);

const shortForm = text
  .regex(/^[^/]+\/./, 'Write it as provider/model, such as openai/gpt-5-mini.')
  .transform((name) => ({
    provider: name.slice(0, name.indexOf('/')),
    model: name.slice(name.indexOf('/') + 1),
  }));

type ShortForm = z.output<typeof shortForm>;

const EMBEDDERS = ['openai', 'google', 'azure', 'bedrock', 'openai-compatible', 'local'] as const;

const embeddingModel = z
  .strictObject({
    provider: z.enum(EMBEDDERS, { error: ({ input }) => didYouMean(String(input), EMBEDDERS) }),
    ...endpoint,
    timeout: settings.timeout,
    providerOptions: settings.providerOptions,
  })
  .refine(isReachable, NEEDS_ADDRESS);

export const embeddingsSchema = z.union([
  shortForm.pipe(embeddingModel as z.ZodType<EmbeddingsSpec, ShortForm>),
  embeddingModel,
]);

/** Any AI SDK language model. Only a TypeScript configuration can hold one. */
export interface SdkModel {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

const sdkModel = z.custom<SdkModel>((value) => isObject(value) && typeof value.doGenerate === 'function');
const objectModel = z.strictObject({
  use: sdkModel,
  version: text.optional().describe('Stands for what the object does. Without it, no answer is reused.'),
  ...settings,
});

export const modelSchema = z.union([
  shortForm.pipe(providerModel as z.ZodType<ProviderModelSpec, ShortForm>),
  sdkModel.transform((use): ObjectModelSpec => ({ use })),
  providerModel,
  objectModel,
]);

export type ProviderModelSpec = z.output<typeof providerModel>;
export type EmbeddingsSpec = z.output<typeof embeddingModel>;
export type ObjectModelSpec = z.output<typeof objectModel>;
export type ModelSpec = ProviderModelSpec | ObjectModelSpec;
