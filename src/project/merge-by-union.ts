import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { readText } from './read-text.ts';

export const LOCK_FILE = 'countersign.lock';
export const BASELINE_FILE = 'countersign.baseline';

/** Tells git to keep both sides' lines where two branches change the same spot of `file`. */
export async function mergeByUnion(file: string): Promise<void> {
  const attributes = join(dirname(file), '.gitattributes');
  const text = existsSync(attributes) ? await readText(attributes) : '';
  const present = new Set(text.split('\n').map((line) => line.trim().split(/\s/)[0]));
  // Both usual names go in together, so that two branches make the very same edit.
  const missing = [...new Set([BASELINE_FILE, LOCK_FILE, basename(file)])]
    .map((name) => name.replace(/[\\*?[#!"]/g, '\\$&').replace(/\s/g, '[[:space:]]'))
    .filter((pattern) => !present.has(pattern));
  if (missing.length === 0) return;
  const separator = text === '' || text.endsWith('\n') ? '' : '\n';
  await appendFile(attributes, separator + missing.map((pattern) => `${pattern} merge=union\n`).join(''));
}
