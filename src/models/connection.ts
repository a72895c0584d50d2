import type { JsonObject } from '../core/json.ts';
import type { Usage } from '../core/transcript.ts';
import type { ModelRequest } from './model.ts';

/** A request parameter that an endpoint may refuse, by its name in the OpenAI API. */
export type Parameter = 'temperature' | 'response_format' | 'max_tokens' | 'cache_control';

/** What one attempt sends. */
export interface Call extends Pick<ModelRequest, 'messages' | 'readImage' | 'signal'> {
  schema: JsonObject | undefined;
  temperature: number | undefined;
  maxTokens: number | undefined;
  /** Seconds. */
  timeout: number;
  /** To be left out. */
  refused: readonly Parameter[];
}

export interface Tokens extends Omit<Usage, 'cost'> {
  /** The part of `inputTokens` that was written to the provider's cache, at its own price. */
  cacheWriteTokens?: number;
}

export interface Answer {
  text: string;
  finish: 'complete' | 'truncated' | 'filtered';
  /** Undefined where the endpoint counts none. */
  tokens: Tokens | undefined;
  /** Parameters that the provider's SDK left out by itself. */
  unsupported: Parameter[];
}

/** One model behind one wire format. */
export interface Connection {
  /** One attempt. Rejects with a `StatusError`, an `SdkError`, or as `HttpClient.send` does. */
  send(call: Call): Promise<Answer>;
}

/** An endpoint's error response. Its body may echo the key or the request, so it never leaves this folder. */
export class StatusError extends Error {
  readonly status: number;
  readonly body: string;
  readonly retryAfterMs: number | undefined;

  constructor(status: number, body: string, retryAfterMs: number | undefined) {
    super(`HTTP ${status}`);
    this.status = status;
    this.body = body;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Any other error of a provider's SDK, cut loose from the request body that it held. Its message is unsafe too. */
export class SdkError extends Error {}
