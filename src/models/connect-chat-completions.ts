import { UnavailableError } from '../core/errors.ts';
import { isObject, type Json } from '../core/json.ts';
import type { Message, ReadImage } from '../core/transcript.ts';
import type { ProviderModelSpec } from '../project/schema/model.ts';
import { type Answer, type Call, type Connection, StatusError, type Tokens } from './connection.ts';
import { type HttpClient, retryAfterMs } from './http-client.ts';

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
  const url = new URL(String(spec.baseUrl));
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/chat/completions`;
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const extra = spec.providerOptions?.['openai-compatible'];
  return {
    async send(call) {
      const { readImage, timeout, signal } = call;
      const messages = call.messages.some((message) => message.images?.length)
        ? await Promise.all(call.messages.map((message) => withImages(message, readImage)))
        : call.messages.map(({ role, content }) => ({ role, content }));
      const body = JSON.stringify({ model: spec.model, messages, ...parametersOf(call), ...extra });
      const response = await http.post({ url, headers, body, timeout, signal });
      const text = response.body.toString();
      if (response.status >= 300)
        throw new StatusError(response.status, text, retryAfterMs(response.headers));
      return readCompletion(text, url);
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

async function withImages({ role, content, images = [] }: Message, readImage: ReadImage): Promise<Json> {
  if (images.length === 0) return { role, content };
  const parts: Json[] = content ? [{ type: 'text', text: content }] : [];
  for (const image of images) {
    const data = Buffer.from(await readImage(image)).toString('base64');
    parts.push({ type: 'image_url', image_url: { url: `data:${image.mediaType};base64,${data}` } });
  }
  return { role, content: parts };
}

function readCompletion(text: string, url: URL): Answer {
  const completion = parse(text);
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

function parse(text: string): Completion | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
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

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}
