import { randomBytes } from 'node:crypto';
import { isObject, type JsonObject } from '../core/json.ts';

// Ids share a random prefix, so that nothing a program prints by chance is taken for an answer.
const ID_PREFIX = `${randomBytes(4).toString('hex')}-`;
const QUOTED_ID = new RegExp(`"(${ID_PREFIX}\\d+)"`);
const MOST_STRAY_BRACES = 32;
let requests = 0;

export function nextId(): string {
  return `${ID_PREFIX}${requests++}`;
}

export type Line =
  | { kind: 'answer'; id: string; answer: JsonObject; printed: string }
  | { kind: 'malformed'; id: string }
  | { kind: 'ready' }
  | { kind: 'refused'; problem: string }
  | { kind: 'print' };

/** Tells the lines of the protocol from whatever else a program prints. */
export function readLine(line: string): Line {
  const id = QUOTED_ID.exec(line)?.[1];
  if (id === undefined) return readGreeting(line);
  const found = trailingObject(line);
  if (!found) return /^\{".*\}\s*$/s.test(line) ? { kind: 'malformed', id } : { kind: 'print' };
  const { id: answered, ...answer } = found.object;
  if (typeof answered !== 'string') return { kind: 'print' };
  return { kind: 'answer', id: answered, answer, printed: line.slice(0, found.start) };
}

function readGreeting(line: string): Line {
  const greeting = line.includes('"ready"') ? trailingObject(line)?.object : undefined;
  if (greeting?.ready === true) return { kind: 'ready' };
  if (greeting?.ready === false && typeof greeting.error === 'string') {
    return { kind: 'refused', problem: greeting.error };
  }
  return { kind: 'print' };
}

/** A print with no newline of its own, such as a progress dot, ends up in front of the answer. */
function trailingObject(line: string): { object: JsonObject; start: number } | undefined {
  let start = line.indexOf('{');
  for (let tries = 0; start >= 0 && tries < MOST_STRAY_BRACES; tries++) {
    try {
      const object: unknown = JSON.parse(line.slice(start));
      return isObject(object) ? { object: object as JsonObject, start } : undefined;
    } catch {
      start = line.indexOf('{"', start + 1);
    }
  }
  return undefined;
}
