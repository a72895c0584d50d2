import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import type { Message, Step } from '../../core/transcript.ts';
import { type CheckSetting, type Finding, quote } from './check.ts';
import { inputOf, type Reply } from './reply.ts';

export const DEFAULT_TIMEOUT_SECONDS = 30;

/** What a check of your own is given. With `path`, the reply is that field. */
export interface CheckInput {
  /** The reply as text. Over a conversation, all replies. */
  reply: string;
  /** The last reply as a value where it is JSON, and as text otherwise. */
  output: Json;
  /** The case's text or JSON, or else the latest user message. */
  input: Json;
  /** Up to and including the reply. */
  messages: Message[];
  steps: Step[];
  context?: Json;
  expected?: Json;
  notes?: string;
  segments: JsonObject;
  options: JsonObject;
}

export type CheckResult = boolean | { pass: boolean; critique?: string; value?: number };

export type CheckFunction = (
  call: CheckInput & { signal: AbortSignal },
) => CheckResult | Promise<CheckResult>;

/** Returns numbers, or texts such as a date or 128/82, in lists or objects of any shape. */
export type DeriveFunction = (call: CheckInput & { signal: AbortSignal }) => Json | Promise<Json>;

export function checkInputOf({ text, last, view }: Reply, { spec }: CheckSetting): CheckInput {
  const { context, expected, notes, segments = {} } = view.facts;
  return {
    reply: text,
    output: last.json === undefined ? last.text : last.json,
    input: inputOf(view),
    messages: view.messages,
    steps: view.graded.flatMap((turn) => turn.steps),
    context,
    expected,
    notes,
    segments,
    options: spec.options ?? {},
  };
}

export function readCheckResult(result: unknown): Finding {
  const { pass, critique, value } = isObject(result) ? result : { pass: result, critique: null, value: null };
  const wellFormed = typeof (critique ?? '') === 'string' && Number.isFinite(value ?? 0);
  if (typeof pass !== 'boolean' || !wellFormed) {
    const shape = '{ pass: true or false, critique: text, value: a finite number }';
    throw new Error(`The check returned ${quote(result)}, not ${shape}.`);
  }
  return {
    pass,
    critique: String(critique || `The check returned ${pass}.`),
    ...(typeof value === 'number' && { value }),
  };
}
