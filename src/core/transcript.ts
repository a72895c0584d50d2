import type { FallbackCause, GuardStep } from './guard-step.ts';
import { contentHash } from './hash.ts';
import type { Json } from './json.ts';
import type { Simulation } from './simulation.ts';

/** An image by content. Its bytes are read only when needed, through a `ReadImage`. */
export interface Image {
  hash: string;
  mediaType: string;
}

export type ReadImage = (image: Image) => Promise<Uint8Array>;

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
  images?: Image[];
}

export type Step =
  | { kind: 'node'; name: string }
  | { kind: 'tool'; name: string; arguments?: Json; result?: Json }
  | GuardStep;

export interface Usage {
  /** Includes `cachedTokens`. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** In US dollars; null when the price is unknown. */
  cost: number | null;
}

/** One reply of the target. Assistant messages that a case scripted are not turns. */
export interface Turn {
  /** The reply's index in `messages`. */
  message: number;
  /** The reply as a value, when the target answered with JSON rather than text. */
  data?: Json;
  steps: Step[];
  usage?: Usage;
  latencyMs?: number;
  /** Parameters that a model refused, and that were therefore not sent. */
  dropped?: string[];
}

export type Origin = 'live' | 'cached' | 'recorded';

export interface Transcript {
  messages: Message[];
  turns: Turn[];
  origin: Origin;
  simulation?: Simulation;
}

/** A reply, by default the last, and the message before it. */
export function exchangeAt({ messages, turns }: Transcript, turn = -1): { input: string; reply: string } {
  const at = turns.at(turn)?.message ?? 0;
  return { input: messages[at - 1]?.content ?? '', reply: messages[at]?.content ?? '' };
}

export function guardStepsOf(turns: Turn[]): GuardStep[] {
  return turns.flatMap(({ steps }) => steps.filter((step) => step.kind === 'guard'));
}

/** Why a guard fell back without a ruling. Such a reply says nothing about the agent, good or bad. */
export function guardFaultIn(turns: Turn[]): FallbackCause | undefined {
  return guardStepsOf(turns).find(({ fallback }) => fallback && fallback !== 'rejected')?.fallback;
}

/** The index of the first message that the case itself did not script. */
export function exchangeStart({ turns, simulation }: Transcript): number {
  return simulation ? 0 : (turns[0]?.message ?? 0);
}

export const NO_USAGE: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
  };
}

/** Undefined unless every turn reported its usage. */
export function usageOf(turns: readonly Turn[]): Usage | undefined {
  const usages = turns.flatMap(({ usage }) => usage ?? []);
  return usages.length > 0 && usages.length === turns.length ? usages.reduce(addUsage) : undefined;
}

/** A conversation is as slow as its slowest reply. Undefined unless every turn was timed. */
export function latencyOf(turns: readonly Turn[]): number | undefined {
  const latencies = turns.flatMap(({ latencyMs }) => latencyMs ?? []);
  return latencies.length > 0 && latencies.length === turns.length ? Math.max(...latencies) : undefined;
}

/** Covers what was said and done, not how long it took, so that a ruling holds wherever the same reply recurs. */
export function transcriptDigest({ messages, turns }: Transcript): string {
  return contentHash('transcript/1', { messages, steps: turns.map((turn) => turn.steps) });
}
