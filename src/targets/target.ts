import type { Cache } from '../core/cache.ts';
import type { Case } from '../core/case.ts';
import type { Json, JsonObject } from '../core/json.ts';
import type { Message, Origin, ReadImage, Step, Usage } from '../core/transcript.ts';
import type { Models } from '../models/model.ts';
import type { Columns } from '../project/schema/cases.ts';

export const DEFAULT_TIMEOUT_SECONDS = 120;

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
  /** The conversation is over, however it ended: whatever was kept for it can go. Never rejects. */
  end?(thread: string): Promise<void>;
  close(): Promise<void>;
}

export interface TargetSetting {
  /** The configuration's folder, or the same folder in a checkout of another commit. */
  directory: string;
  models: Models;
  /** The text of each declared prompt. A `model` target's `prompt` is among them, under that name. */
  prompts: Record<string, string>;
  /** `agent` is the node of a graph that a suite is aimed at. */
  suites: { name: string; cases: Case[]; columns?: Columns; agent?: string }[];
  /** Receives whatever the target's process prints, which may hold patient text. */
  onOutput: (text: string) => void;
}

/** What a `module`, `command` or `http` target is sent. Images are data URLs. */
export type TargetPayload<Input = Json, Context = Json> = {
  /** The case's text or JSON; in a conversation, the latest user message. */
  input: Input;
  /** The conversation so far, `input` included. */
  messages: { role: Message['role']; content: string; images?: string[] }[];
  context?: Context;
  /** The images of the latest user message. */
  images: string[];
  prompts: Record<string, string>;
  options: JsonObject;
  /** The same for every turn of one conversation, and never used for another. */
  thread: string;
};

/** What a target may say about how it came to its reply. */
export interface TargetReport {
  steps?: Step[];
  /** Without a `cost`, in US dollars, the cost is unknown. */
  usage?: { inputTokens: number; cachedTokens?: number; outputTokens: number; cost?: number | null };
}

export type TargetArguments<Input = Json, Context = Json> = TargetPayload<Input, Context> & {
  /** Aborted at the deadline, and when the run is stopped. */
  signal: AbortSignal;
  /** May be called many times: steps are appended and usage is added up. */
  report(report: TargetReport): void;
};

/** The function that a `module` target names. It answers with text or JSON. */
export type TargetFunction<Input = Json, Context = Json> = (
  request: TargetArguments<Input, Context>,
) => unknown;
