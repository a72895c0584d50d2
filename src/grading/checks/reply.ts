import { asText, type Json, valueAt } from '../../core/json.ts';
import type { Turn } from '../../core/transcript.ts';
import type { View } from '../method.ts';
import { parseJson } from '../parse-json.ts';

/** What checks look at: a reply or one field of it. Over a conversation the texts are joined and `json` is the last. */
export interface Reply {
  text: string;
  /** What a person would read: JSON is replaced by its values, one to a line. */
  prose: string;
  json: Json | undefined;
  view: View;
}

/** Gives a critique instead where a reply has nothing at `path`. */
export function readReply(view: View, path: string | undefined): Reply | string {
  const parts: Omit<Reply, 'view'>[] = [];
  for (const turn of view.graded) {
    const whole = readTurn(view, turn);
    if (path === undefined) {
      parts.push(whole);
      continue;
    }
    if (whole.json === undefined) return `The reply is not JSON, so it has no "${path}".`;
    const json = valueAt(whole.json, path);
    if (json === undefined) return `The reply has no "${path}".`;
    parts.push({ text: json === null ? '' : asText(json), prose: proseOf(json), json });
  }
  return {
    text: parts.map(({ text }) => text).join('\n\n'),
    prose: parts.map(({ prose }) => prose).join('\n\n'),
    json: parts.at(-1)?.json,
    view,
  };
}

function readTurn({ messages }: View, { message, data }: Turn): Omit<Reply, 'view'> {
  const text = messages[message]?.content ?? '';
  const json = data ?? structureIn(text);
  if (json !== undefined) return { text, prose: proseOf(json), json };

  const [before, fenced, after, ...more] = text.split('```');
  const inner =
    after === undefined || more.length > 0 ? undefined : parseJson(fenced?.replace(/^json/i, '') ?? '');
  return { text, prose: inner === undefined ? text : `${before}\n${proseOf(inner)}\n${after}`, json: inner };
}

/** The object or list that a text spells out, if it does. */
export function structureIn(text: string): Json | undefined {
  return /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
}

/** Spreadsheet cells and tool results often hold JSON as text. */
export function structured(value: Json): Json {
  return typeof value === 'string' ? (structureIn(value) ?? value) : value;
}

export function proseOf(value: Json): string {
  if (value === null) return '';
  return typeof value === 'object' ? Object.values(value).map(proseOf).join('\n') : String(value);
}
