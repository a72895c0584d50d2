// The layout of the files that Countersign commits: a header, then one JSON object a line.
//
// Git merges two changes only if an untouched line lies between them. So entries are scattered by a hash of
// their key among 256 fixed dividers, and each stands between two lines that do not change when it does.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type * as z from 'zod';
import { UsageError } from '../core/errors.ts';
import { bytesHash } from '../core/hash.ts';
import { isObject } from '../core/json.ts';
import { mergeByUnion } from './merge-by-union.ts';
import { readText } from './read-text.ts';
import { updateFile } from './update-file.ts';

const DIVIDERS = Array.from({ length: 256 }, (_, index) => index.toString(16).padStart(2, '0'));
const ANCHOR = /^# (?:[0-9a-f]{2}|[0-9a-f]{12})$/;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})/;
const RESTORE = 'Restore the file from git.';

export interface LineFormat<Entry> {
  name: string;
  version: number;
  /** The kinds of line that this version understands. */
  kinds: Record<string, z.ZodType<Entry>>;
}

export interface Line {
  /** Decides where the line stands. */
  key: string;
  text: string;
}

/**
 * Calls `visit` on each line. `entry` is undefined for a comment or a kind of line that the format lacks.
 * Returns whether the file exists.
 */
export async function readLines<Entry>(
  file: string,
  format: LineFormat<Entry>,
  visit: (entry: Entry | undefined, text: string) => void,
): Promise<boolean> {
  if (!existsSync(file)) return false;
  let headed = false;
  let number = 0;
  const refuse = (problem: string, remedy: string) =>
    new UsageError(problem, { place: `${file}, line ${number}`, remedy });
  for (const raw of (await readText(file)).split('\n')) {
    number++;
    const text = raw.trim();
    if (text === '' || ANCHOR.test(text)) continue;
    if (text.startsWith('#')) {
      visit(undefined, text);
    } else if (CONFLICT_MARKER.test(text)) {
      throw refuse('A merge conflict is unresolved.', 'Delete the marker lines and keep both sides.');
    } else if (headed && text.startsWith('{')) {
      visit(parseEntry(text, format, refuse), text);
    } else {
      checkHeader(text, format, headed, refuse);
      headed = true;
    }
  }
  if (!headed) throw new UsageError(`This ${format.name} file is empty.`, { place: file, remedy: RESTORE });
  return true;
}

type Refuse = (problem: string, remedy: string) => UsageError;

/** A merge of two new files can leave the header twice, so it may come anywhere. */
function checkHeader(text: string, { name, version }: LineFormat<unknown>, headed: boolean, refuse: Refuse) {
  const found = Number(text.match(`^countersign ${name} (\\d+)$`)?.[1]);
  if (found === version) return;
  if (found > version) {
    throw refuse(`This ${name} file has format ${found}, from a newer Countersign.`, 'Upgrade Countersign.');
  }
  throw headed
    ? refuse('This line is damaged.', RESTORE)
    : refuse(`This is not a Countersign ${name} file.`, 'Check the path, or restore the file from git.');
}

export function parseEntry<Entry>(
  text: string,
  { kinds }: LineFormat<Entry>,
  refuse: Refuse,
): Entry | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refuse('This line is damaged.', RESTORE);
  }
  if (!isObject(value) || typeof value.kind !== 'string') throw refuse('This line has no kind.', RESTORE);
  if (!Object.hasOwn(kinds, value.kind)) return undefined;
  const result = kinds[value.kind]?.safeParse(value);
  if (result?.success) return result.data;
  const field = String(result?.error.issues[0]?.path[0] ?? 'fields');
  throw refuse(`This ${value.kind} line has a fault in its ${field}.`, RESTORE);
}

/** Writes `added` beside the present entries, or in their place. Lines that are not understood always stay. */
export async function updateLines<Entry>(
  file: string,
  format: LineFormat<Entry>,
  added: Line[],
  { keepEntries }: { keepEntries: boolean },
): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await updateFile(file, async () => {
    const lines = [...added];
    await readLines(file, format, (entry, text) => {
      if (keepEntries || entry === undefined) lines.push({ key: text, text });
    });
    await mergeByUnion(file);
    return `countersign ${format.name} ${format.version}\n${layOut(lines)}`;
  });
}

function layOut(lines: Line[]): string {
  const byAnchor = new Map(DIVIDERS.map((divider) => [divider, new Set<string>()]));
  for (const { key, text } of lines) {
    const anchor = bytesHash(key).slice(0, 12);
    byAnchor.set(anchor, (byAnchor.get(anchor) ?? new Set<string>()).add(text));
  }
  const block = (anchor: string) => {
    const texts = [...(byAnchor.get(anchor) ?? [])].sort();
    return texts.length === 0 ? `# ${anchor}\n` : `# ${anchor}\n${texts.join('\n')}\n\n`;
  };
  return `${[...byAnchor.keys()].sort().map(block).join('')}# ff\n`;
}
