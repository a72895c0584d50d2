import { randomUUID } from 'node:crypto';
import { UnavailableError } from '../core/errors.ts';
import { isCount, isObject, type Json } from '../core/json.ts';
import { parseJson } from '../core/parse-json.ts';
import type { Message, ReadImage } from '../core/transcript.ts';
import type { ProviderModelSpec } from '../project/schema/model.ts';
import { compatibleEndpoint } from './compatible-endpoint.ts';
import { type Answer, type Call, type Connection, StatusError, type Tokens } from './connection.ts';
import type { HttpClient } from './http-client.ts';

/** A multiple of three, so that the pieces of base64 join without padding. */
const ENCODED_AT_ONCE = 3 * 2 ** 14;

/** What a server is meant to send. Every part is checked before use. */
interface Completion {
  choices?: { message?: { content?: unknown; refusal?: unknown }; finish_reason?: unknown }[];
  usage?: {
    prompt_tokens?: unknown;
    completion_tokens?: unknown;
    prompt_tokens_details?: { cached_tokens?: unknown };
  };
  error?: { code?: unknown };
}

/** Speaks OpenAI's chat completions directly: local servers answer so fast that an SDK's overhead would set the pace. */
export function connectChatCompletions(
  spec: ProviderModelSpec,
  key: string | undefined,
  http: HttpClient,
): Connection {
  const { url, post } = compatibleEndpoint(spec.baseUrl, 'chat/completions', key, http);
  const extra = spec.providerOptions?.['openai-compatible'];
  return {
    async send(call) {
      const { readImage, timeout, signal } = call;
      const bodyOf = (messages: Json[]) =>
        JSON.stringify({ model: spec.model, messages, ...parametersOf(call), ...extra });
      const body = call.messages.some((message) => message.images?.length)
        ? await bodyWithImages(bodyOf, call.messages, readImage)
        : bodyOf(call.messages.map(({ role, content }) => ({ role, content })));
      return readCompletion(await post({ body, timeout, signal }), url);
    },
  };
}

function parametersOf({ temperature, maxTokens, schema, refused }: Call) {
  const renamed = refused.includes('max_tokens');
  const structured = schema && !refused.includes('response_format');
  return {
    temperature: refused.includes('temperature') ? undefined : temperature,
    max_tokens: renamed ? undefined : maxTokens,
    max_completion_tokens: renamed ? maxTokens : undefined,
    response_format: structured
      ? { type: 'json_schema', json_schema: { name: 'response', strict: true, schema } }
      : undefined,
  };
}

/** As bytes, with each image written straight into its place: through JSON it would be copied four times. */
async function bodyWithImages(
  bodyOf: (messages: Json[]) => string,
  messages: Message[],
  readImage: ReadImage,
): Promise<Buffer> {
  const mark = randomUUID();
  const [start = '', ...rest] = bodyOf(messages.map((message) => withImageMarks(message, mark))).split(mark);
  const images: Uint8Array[] = [];
  for (const image of messages.flatMap((message) => message.images ?? []))
    images.push(await readImage(image));

  const encodedSize = images.reduce((sum, { length }) => sum + 4 * Math.ceil(length / 3), 0);
  const body = Buffer.allocUnsafe(Buffer.byteLength(start + rest.join('')) + encodedSize);
  let filled = body.write(start);
  for (const [index, { buffer, byteOffset, length }] of images.entries()) {
    const bytes = Buffer.from(buffer, byteOffset, length);
    for (let at = 0; at < length; at += ENCODED_AT_ONCE)
      filled += body.write(bytes.toString('base64', at, at + ENCODED_AT_ONCE), filled, 'latin1');
    filled += body.write(rest[index] ?? '', filled);
  }
  return body.subarray(0, filled);
}

function withImageMarks({ role, content, images = [] }: Message, mark: string): Json {
  if (images.length === 0) return { role, content };
  const parts = images.map(({ mediaType }) => ({
    type: 'image_url',
    image_url: { url: `data:${mediaType};base64,${mark}` },
  }));
  return { role, content: [...(content ? [{ type: 'text', text: content }] : []), ...parts] };
}

function readCompletion(text: string, url: URL): Answer {
  const completion = parseJson(text) as Completion | null | undefined;
  // Gateways such as OpenRouter report some errors under status 200.
  if (completion?.error) {
    const code = Number(completion.error.code);
    throw new StatusError(code >= 400 && code < 600 ? code : 502, text, undefined);
  }
  const choice = completion?.choices?.[0];
  if (!isObject(choice?.message) || choice.finish_reason === 'error') {
    throw new UnavailableError(`The response from ${url.host} is not a chat completion.`);
  }
  const reason = choice.finish_reason;
  return {
    text: textOf(choice.message.content) || textOf(choice.message.refusal),
    finish: reason === 'length' ? 'truncated' : reason === 'content_filter' ? 'filtered' : 'complete',
    tokens: tokensOf(completion?.usage),
    unsupported: [],
  };
}

/** Some servers send a list of parts, with reasoning among them. */
function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';
  return content.map((part) => (isObject(part) && part.type === 'text' ? textOf(part.text) : '')).join('');
}

function tokensOf(usage: Completion['usage']): Tokens | undefined {
  if (!isCount(usage?.prompt_tokens) || !isCount(usage.completion_tokens)) return undefined;
  const cached = usage.prompt_tokens_details?.cached_tokens;
  return {
    inputTokens: usage.prompt_tokens,
    cachedTokens: isCount(cached) ? Math.min(cached, usage.prompt_tokens) : 0,
    outputTokens: usage.completion_tokens,
  };
}
