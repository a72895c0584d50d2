import type { Json } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';

const STRING = /"(?:[^"\\\n]|\\.)*("?)/y;
/** Each level of braces that is not JSON costs another reading of the text within. */
const MOST_LEVELS = 100;

/** The outermost JSON objects that stand anywhere in a text. */
export function jsonObjectsIn(text: string): Json[] {
  const objects: Json[] = [];
  let reached = 0;
  for (const [start, end] of bracedSpans(text).sort(([a], [b]) => a - b)) {
    const object = start < reached ? undefined : parseJson(text.slice(start, end));
    if (object === undefined) continue;
    objects.push(object);
    reached = end;
  }
  return objects;
}

function bracedSpans(text: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  const open: number[] = [];
  // The quotes within a string that never closes open none either. Trying each would take quadratic time.
  let unclosedUntil = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '{') open.push(at);
    else if (character === '}' && open.length > 0) {
      const start = open.pop() as number;
      if (open.length < MOST_LEVELS) spans.push([start, at + 1]);
    } else if (character === '"' && open.length > 0 && at >= unclosedUntil) {
      STRING.lastIndex = at;
      if (STRING.exec(text)?.[1]) at = STRING.lastIndex - 1;
      else unclosedUntil = STRING.lastIndex;
    }
  }
  return spans;
}
