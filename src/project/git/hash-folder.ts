import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bytesHash } from '../../core/hash.ts';
import { hasCode } from '../has-code.ts';
import { INSTALLED_FOLDERS, SOURCE_CODE } from './source-files.ts';

const PROMPT_LIKE = /\.(?:txt|md|ya?ml|toml)$|^package(?:-lock)?\.json$/i;
const MOST_ENTRIES = 20_000;
const MOST_BYTES = 1024 * 1024;

/** A hash, by path, of the code and prompts in a folder outside git. In a vast folder, the shallowest count. */
export function hashFolder(root: string, counts: (path: string) => boolean): Map<string, string> {
  const hashes = new Map<string, string>();
  const folders = [''];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(join(root, folder))) {
      const path = folder + entry.name;
      if (entry.name.startsWith('.') || INSTALLED_FOLDERS.includes(entry.name) || !counts(path)) continue;
      if (++seen > MOST_ENTRIES) return hashes;
      if (entry.isDirectory()) {
        if (!existsSync(join(root, path, 'pyvenv.cfg'))) folders.push(`${path}/`);
      } else if (SOURCE_CODE.test(entry.name) || PROMPT_LIKE.test(entry.name)) {
        hashes.set(path, hashFile(join(root, path)));
      }
    }
  }
  return hashes;
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (hasCode(error, 'EACCES') || hasCode(error, 'ENOENT')) return [];
    throw error;
  }
}

/** A file too large to be written by hand counts by its size. One that cannot be read cannot be run either. */
function hashFile(file: string): string {
  try {
    const found = statSync(file);
    return found.isFile() && found.size <= MOST_BYTES ? bytesHash(readFileSync(file)) : `${found.size} bytes`;
  } catch {
    return 'unreadable';
  }
}
