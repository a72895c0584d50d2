import type { Json, JsonObject } from '../core/json.ts';
import type { Message, ReadImage, Usage } from '../core/transcript.ts';
import type { Throttle } from './throttle.ts';

export interface ModelRequest {
  messages: Message[];
  readImage: ReadImage;
  /** Asks for structured output. The caller still reads and checks the text. */
  schema?: JsonObject;
  /** Used unless the model's configuration sets its own. */
  temperature?: number;
  signal: AbortSignal;
}

export interface Generation {
  /** Without the model's reasoning. */
  text: string;
  /** The reply was cut off at the token limit. */
  truncated: boolean;
  usage: Usage;
  /** Of the attempt that succeeded: waiting and retries are left out. */
  latencyMs: number;
  /** Parameters that the endpoint refused, and that were therefore not sent. */
  dropped: string[];
}

export interface Model {
  /** All that decides its answers: provider, model and sampling settings. Never a key, address, price or limit. */
  identity: Json;
  /** For keys of cached answers. Empty, unless `identity` cannot vouch for the answers of another process. */
  cacheSalt: string;
  /**
   * Retries by itself, then rejects with an `UnavailableError`, a `DeadlineError` if every attempt hung, a
   * `UsageError` where going on is pointless (a wrong key, an unknown model), or the signal's reason. Any
   * other error means that the endpoint refused this one request.
   */
  generate(request: ModelRequest): Promise<Generation>;
}

/** A project's models. Each loads its provider and reads its key on its first call. */
export interface Models {
  /** `place` says who asks, for the error if there is no such model. */
  get(name: string, place: string): Model;
  /** US dollars, or null where the price is unknown. */
  priceOf(name: string, tokens: Omit<Usage, 'cost'>): Promise<number | null>;
  /** The same for a call that a target made itself, under LangChain's names for its provider and model. */
  priceOfCall(provider: string, model: string, tokens: Omit<Usage, 'cost'>): Promise<number | null>;
  /** @internal For a target's service. On a worker, its limit holds across all workers, as a model's does. */
  newThrottle(endpoint: string, most: number): Throttle;
  close(): Promise<void>;
}
