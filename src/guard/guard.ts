import type { FallbackCause, GuardStep } from '../core/guard-step.ts';
import type { Json, JsonObject } from '../core/json.ts';
import type { Message, Step } from '../core/transcript.ts';

/** What came before a draft. */
export interface Conversation {
  messages: Omit<Message, 'images'>[];
  /** Data that the agent was given. Judges and checks see it. */
  context?: Json;
  /** For criteria that have `only` or `except`. */
  segments?: JsonObject;
  signal?: AbortSignal;
}

/** With `steps`, criteria also see the tool results that the text rests on. */
export type Draft = string | { text: string; steps?: Step[] };

export interface Fault {
  criterion: string;
  /** It may quote the draft, so it is not for the patient either. */
  critique: string;
}

export interface Undecided {
  outcome: 'undecided';
  cause: Exclude<FallbackCause, 'rejected'>;
  problem: string;
}

export type Review = { outcome: 'accepted' } | { outcome: 'rejected'; faults: Fault[] } | Undecided;

export interface Rejection {
  draft: string;
  faults: Fault[];
}

export interface DraftRequest {
  /** The earlier drafts of this reply. Empty on the first try. */
  rejections: Rejection[];
  /** The same as an instruction for a model. Empty on the first try. */
  feedback: string;
  /** Aborts at the deadline. */
  signal: AbortSignal;
}

export type WriteDraft = (request: DraftRequest) => Draft | Promise<Draft>;

/** Only `text` and `step` may be shown to the patient. */
export interface GuardedReply {
  /** An accepted draft, or the fallback. */
  text: string;
  /** Report it among a target's steps. */
  step: GuardStep;
  rejections: Rejection[];
  /** What went wrong, where the fallback was sent without a ruling. */
  problem?: string;
}

export interface Reviewer {
  /** Rules on one draft. Rejects only when the conversation's signal aborts. */
  review(conversation: Conversation, draft: Draft): Promise<Review>;
  close(): Promise<void>;
}

export interface Guard extends Reviewer {
  /**
   * Asks for drafts until one is accepted. `fallback` replaces the guard's own for this reply. Rejects only
   * when the conversation's signal aborts.
   */
  reply(conversation: Conversation & { fallback?: string }, write: WriteDraft): Promise<GuardedReply>;
}

export function undecided(cause: Undecided['cause'], problem: string): Undecided {
  return { outcome: 'undecided', cause, problem };
}
