import type { Cache } from '../core/cache.ts';
import type { Json } from '../core/json.ts';
import type { Message, Origin, ReadImage, Step, Usage } from '../core/transcript.ts';

/** All of a case that the system under test may see. */
export interface TargetRequest {
  /** The case's text or JSON; in a conversation, the latest user message. */
  input: Json;
  messages: Message[];
  context?: Json;
  /** The same for every turn of one conversation, and never used for another. */
  thread: string;
}

/** What a call needs on our side. None of it leaves Countersign. */
export interface TargetCall {
  suite: string;
  caseId: string;
  readImage: ReadImage;
  signal: AbortSignal;
  /** Only a `model` target uses it. */
  cache?: Cache;
}

export interface TargetReply {
  output: Json;
  steps: Step[];
  origin: Origin;
  usage?: Usage;
  latencyMs?: number;
  dropped?: string[];
}

export interface Target {
  /**
   * Retries transport failures by itself, then rejects with an `UnavailableError`. A `UsageError` stops the
   * run, and an aborted signal rejects with its reason. Any other error is a crash of the target.
   */
  respond(request: TargetRequest, call: TargetCall): Promise<TargetReply>;
  close(): Promise<void>;
}
