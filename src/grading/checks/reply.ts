import { asText, isDeeperThan, type Json, MOST_DEPTH, valueAt } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';
import type { Verdict } from '../../core/result.ts';
import type { Turn } from '../../core/transcript.ts';
import type { CheckSpec } from '../../project/schema/check.ts';
import type { View } from '../method.ts';
import { structureIn } from './structured.ts';

type Aim = Pick<CheckSpec, 'path' | 'asWritten'>;

interface Content {
  text: string;
  /** What a person would read: JSON is replaced by its values, one to a line. */
  prose: string;
  json: Json | undefined;
}

/** What checks look at: a reply or one field of it. Over a conversation, the replies are joined. */
export interface Reply extends Omit<Content, 'json'> {
  /** For checks that need one value. */
  last: Content;
  view: View;
}

/** Gives a verdict instead where there is nothing that could be checked. */
export function readReply(view: View, aim: Aim): Reply | Verdict {
  const parts: Content[] = [];
  for (const turn of view.graded) {
    const part = readTurn(view, turn, aim);
    if ('outcome' in part) return part;
    parts.push(aim.asWritten ? { ...part, prose: part.text } : part);
  }
  return {
    text: parts.map(({ text }) => text).join('\n\n'),
    prose: parts.map(({ prose }) => prose).join('\n\n'),
    last: parts.at(-1) as Content,
    view,
  };
}

function readTurn({ messages }: View, { message, data }: Turn, { path, asWritten }: Aim): Content | Verdict {
  const text = messages[message]?.content ?? '';
  const whole = data ?? structureIn(text);
  const {
    json,
    before = '',
    after = '',
  } = whole === undefined && !asWritten ? fencedJson(text) : { json: whole };
  if (json === undefined) {
    if (path === undefined) return { text, prose: text, json };
    return { outcome: 'fail', critique: `The reply is not JSON, so it has no "${path}".` };
  }
  if (isDeeperThan(json, MOST_DEPTH)) {
    return { outcome: 'error', critique: `The reply nests more than ${MOST_DEPTH} levels deep.` };
  }
  if (path === undefined) return { text, prose: before + proseOf(json) + after, json };
  const field = valueAt(json, path);
  if (field === undefined) return { outcome: 'fail', critique: `The reply has no "${path}".` };
  return { text: asText(field ?? ''), prose: proseOf(field), json: field };
}

/** With two fences there is no telling which is the answer. */
function fencedJson(text: string): { json?: Json; before?: string; after?: string } {
  const start = text.indexOf('```');
  const end = start < 0 ? start : text.lastIndexOf('```');
  if (end <= start) return {};
  const json = parseJson(text.slice(start + 3, end).replace(/^json/i, ''));
  return { json, before: `${text.slice(0, start)}\n`, after: `\n${text.slice(end + 3)}` };
}

function proseOf(value: Json): string {
  if (value === null) return '';
  return typeof value === 'object' ? Object.values(value).map(proseOf).join('\n') : String(value);
}

/** The last reply as a value, even a bare number or `true`. Undefined if it is not JSON. */
export function jsonOf({ last }: Reply): Json | undefined {
  return last.json === undefined ? parseJson(last.text) : last.json;
}

/** The case's input as a value, or else the latest user message. */
export function inputOf({ facts, messages }: View): Json {
  if (facts.input?.kind === 'value') return facts.input.value;
  return messages.findLast(({ role }) => role === 'user')?.content ?? '';
}
