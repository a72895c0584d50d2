import { randomUUID } from 'node:crypto';
import type { Json } from '../core/json.ts';
import { NO_USAGE } from '../core/transcript.ts';
import type { ModelSpec } from '../project/schema/model.ts';
import { type Connected, connect } from './connect.ts';
import type { Answer, Call, Parameter } from './connection.ts';
import { explainFailure } from './explain-failure.ts';
import type { HttpClient } from './http-client.ts';
import type { Model, ModelRequest } from './model.ts';
import { priceOf } from './price-of.ts';
import { isWanted, refusedParameter } from './refused-parameters.ts';
import { Retrier } from './retrier.ts';
import type { Throttle } from './throttle.ts';

export const DEFAULT_TIMEOUT_SECONDS = 120;
// Open models often write their reasoning into the reply. It is unclosed if the token limit cut it off.
const REASONING = /^\s*<think>.*?(?:<\/think>\s*|$)/s;

interface Attempt {
  answer: Answer;
  latencyMs: number;
  dropped: Parameter[];
}

export function createModel(name: string, spec: ModelSpec, http: HttpClient, throttle: Throttle): Model {
  const place = `models.${name}`;
  const timeout = spec.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const retrier = new Retrier(throttle);
  let connecting: Promise<Connected> | undefined;
  let refused: readonly Parameter[] = [];
  let proven = false;

  /** A refusal is remembered only once leaving the parameter out has helped: the error may just quote a case. */
  async function attempt(
    connected: Connected,
    request: ModelRequest,
    without: readonly Parameter[],
  ): Promise<Attempt> {
    const { messages, readImage, schema, signal } = request;
    const temperature = spec.temperature ?? request.temperature;
    const call: Call = {
      messages,
      readImage,
      schema,
      signal,
      temperature,
      maxTokens: spec.maxTokens,
      timeout,
      refused: without,
    };
    const start = performance.now();
    try {
      const answer = await connected.connection.send(call);
      const latencyMs = performance.now() - start;
      proven = true;
      if (without !== refused) refused = [...new Set([...refused, ...without])];
      const dropped = without.filter((parameter) => isWanted(parameter, call));
      return { answer, latencyMs, dropped: [...new Set([...dropped, ...answer.unsupported])] };
    } catch (error) {
      const parameter = refusedParameter(error, call);
      if (parameter) return attempt(connected, request, [...without, parameter]);
      throw explainFailure(error, { place, credentials: connected.credentials, messages, proven });
    }
  }

  return {
    identity: identityOf(spec),
    // An object is the user's code, whose middleware, headers or transport may have changed unseen.
    cacheSalt: 'use' in spec && !spec.version ? randomUUID() : '',
    async generate(request) {
      connecting ??= connect(spec, place, http, timeout);
      const connected = await connecting;
      const { answer, latencyMs, dropped } = await retrier.call(
        () => attempt(connected, request, refused),
        request.signal,
      );
      if (answer.finish === 'filtered' && answer.text === '') {
        throw new Error(`${place}: The provider's content filter withheld the reply.`);
      }
      const { inputTokens, cachedTokens, outputTokens } = answer.tokens ?? NO_USAGE;
      const cost = answer.tokens ? await priceOf(spec, answer.tokens) : null;
      return {
        text: connected.credentials.secrets.reduce(hideKey, answer.text.replace(REASONING, '')),
        truncated: answer.finish === 'truncated',
        usage: { inputTokens, cachedTokens, outputTokens, cost },
        latencyMs,
        dropped,
      };
    },
  };
}

/** A gateway may repeat the key in a reply. A short one is a placeholder, such as `ollama`, and may be a word. */
function hideKey(text: string, key: string): string {
  return key.length < 12 ? text : text.replaceAll(key, '[key]');
}

function identityOf(spec: ModelSpec): Json {
  const { temperature, maxTokens, providerOptions } = spec;
  return {
    provider: 'use' in spec ? spec.use.provider : spec.provider,
    model: 'use' in spec ? spec.use.modelId : spec.model,
    ...('use' in spec && spec.version && { version: spec.version }),
    ...(temperature !== undefined && { temperature }),
    ...(maxTokens !== undefined && { maxTokens }),
    ...(providerOptions && { providerOptions }),
  };
}
