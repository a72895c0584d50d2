import type { Json } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';

/** The object or list that a text spells out, if it does. */
export function structureIn(text: string): Json | undefined {
  return /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
}

/** Spreadsheet cells and tool results often hold JSON as text. */
export function structured(value: Json): Json {
  return typeof value === 'string' ? (structureIn(value) ?? value) : value;
}

/** A list as it is, or a text split at commas, semicolons and lines, without bullets. */
export function itemsOf(value: Json): Json[] {
  const read = structured(value ?? []);
  if (typeof read !== 'string') return Array.isArray(read) ? read : [read];
  return read
    .split(/[;\n]|,(?!\d{3}\b)/)
    .map((item) => item.trim().replace(/^(?:[-*•]|\d+[.)])\s+/, ''))
    .filter(Boolean);
}
