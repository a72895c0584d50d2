import type {
  APICallError,
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { withinDeadline } from '../core/abort.ts';
import { DeadlineError, messageOf, UnavailableError, UsageError } from '../core/errors.ts';
import type { Message, ReadImage } from '../core/transcript.ts';
import type { ModelSpec, SdkModel } from '../project/schema/model.ts';
import { type Call, type Connection, SdkError, StatusError } from './connection.ts';
import { retryAfterMs } from './http-client.ts';
import { readSdkResult } from './read-sdk-result.ts';

// A provider reads only the options under its own name.
const CACHEABLE = {
  anthropic: { cacheControl: { type: 'ephemeral' } },
  bedrock: { cachePoint: { type: 'default' } },
};
const SETUP_ERRORS = ['AI_LoadAPIKeyError', 'AI_LoadSettingError', 'AI_InvalidArgumentError'];

export function connectSdkModel(sdkModel: SdkModel, spec: ModelSpec, place: string): Connection {
  if (!['v2', 'v3', 'v4'].includes(sdkModel.specificationVersion)) {
    throw new UsageError(
      `The model object follows version ${sdkModel.specificationVersion} of the AI SDK's specification.`,
      {
        place,
        remedy: 'Use a provider package for AI SDK 5, 6 or 7 (v2 to v4).',
      },
    );
  }
  // The versions take the same call but for a file's data, and `readSdkResult` tells their results apart.
  const model = sdkModel as LanguageModelV3;
  const tagsData = sdkModel.specificationVersion === 'v4';
  const providerOptions = withoutRetention(model.provider, spec.providerOptions ?? {});
  return {
    async send(call) {
      const options = { ...(await optionsOf(call, tagsData)), providerOptions };
      try {
        const result = await withinDeadline(call.timeout, call.signal, (abortSignal) =>
          model.doGenerate({ ...options, abortSignal }),
        );
        return readSdkResult(result, model.provider);
      } catch (error) {
        throw translate(error, place);
      }
    },
  };
}

/** OpenAI's Responses API keeps every request for later retrieval unless told not to. */
function withoutRetention(provider: string, options: SharedV3ProviderOptions): SharedV3ProviderOptions {
  if (!provider.endsWith('.responses')) return options;
  const name = ['azure', 'xai'].find((other) => provider.startsWith(other)) ?? 'openai';
  return { ...options, [name]: { store: false, ...(options[name] ?? options.openai) } };
}

async function optionsOf(call: Call, tagsData: boolean): Promise<LanguageModelV3CallOptions> {
  const { schema, refused } = call;
  const prompt = await Promise.all(
    call.messages.map((message) => toSdkMessage(message, call.readImage, tagsData)),
  );
  if (prompt[0]?.role === 'system' && !refused.includes('cache_control'))
    prompt[0].providerOptions = CACHEABLE;
  return {
    prompt,
    temperature: refused.includes('temperature') ? undefined : call.temperature,
    maxOutputTokens: refused.includes('max_tokens') ? undefined : call.maxTokens,
    responseFormat: schema && !refused.includes('response_format') ? { type: 'json', schema } : undefined,
  };
}

async function toSdkMessage(
  { role, content, images = [] }: Message,
  readImage: ReadImage,
  tagsData: boolean,
): Promise<LanguageModelV3Message> {
  if (role === 'system') return { role, content };
  const files = await Promise.all(
    images.map(async (image) => {
      const bytes = await readImage(image);
      const data = tagsData ? ({ type: 'data', data: bytes } as never) : bytes;
      return { type: 'file' as const, mediaType: image.mediaType, data };
    }),
  );
  const text = content || files.length === 0 ? [{ type: 'text' as const, text: content }] : [];
  return { role, content: [...text, ...files] };
}

/** By shape and name, since a model object brings its own copy of the SDK's error classes. */
export function translate(error: unknown, place: string): unknown {
  if ([StatusError, UnavailableError, DeadlineError, UsageError].some((ours) => error instanceof ours))
    return error;
  const { name, statusCode, responseBody, responseHeaders = {} }: Partial<APICallError> = Object(error);
  if (statusCode && statusCode >= 300) {
    const body = typeof responseBody === 'string' ? responseBody : messageOf(error);
    return new StatusError(statusCode, body, retryAfterMs(responseHeaders));
  }
  if (name === 'AI_APICallError') {
    return new UnavailableError(
      `${place}: ${statusCode ? 'The response could not be read.' : 'The connection failed.'}`,
    );
  }
  if (name && SETUP_ERRORS.includes(name)) {
    return new UsageError(messageOf(error), { place, remedy: "Check the model's settings." });
  }
  return new SdkError(messageOf(error));
}
