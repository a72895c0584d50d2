import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { listGit, runGit } from './run-git.ts';
import { untrackedSources } from './source-files.ts';

const SUBMODULE = '160000';

/** Git's blob hash, by path, of every tracked file and all untracked code, as they are in the working tree. */
export async function hashRepository(
  root: string,
  counts: (path: string) => boolean,
): Promise<Map<string, string>> {
  const [index, touched, untracked] = await Promise.all([
    listGit(root, ['ls-files', '-z', '--stage', '-v']),
    listGit(root, ['diff-files', '-z', '--name-only', '--ignore-submodules=all']),
    untrackedSources(root),
  ]);
  const hashes = new Map<string, string>();
  const doubtful = new Set([...touched, ...untracked].filter(counts));
  const submodules: string[] = [];
  for (const record of index) {
    const tab = record.indexOf('\t');
    const path = record.slice(tab + 1);
    if (!counts(path)) continue;
    const [tag, mode, blob = ''] = record.slice(0, tab).split(' ');
    if (mode === SUBMODULE && existsSync(join(root, path, '.git'))) submodules.push(path);
    else hashes.set(path, blob);
    // Git does not look at a file that is marked as unchanged, or as outside a sparse checkout.
    if (tag !== 'H' && mode !== SUBMODULE && existsSync(join(root, path))) doubtful.add(path);
  }
  for (const path of doubtful) hashes.delete(path);
  const addSubmodule = async (folder: string) => {
    const inner = await hashRepository(join(root, folder), (path) => counts(`${folder}/${path}`));
    for (const [path, blob] of inner) hashes.set(`${folder}/${path}`, blob);
  };
  await Promise.all([addFromDisk(root, [...doubtful], hashes), ...submodules.map(addSubmodule)]);
  return hashes;
}

async function addFromDisk(root: string, paths: string[], hashes: Map<string, string>): Promise<void> {
  const files: string[] = [];
  for (const path of paths) {
    const found = lstatIfPresent(join(root, path));
    if (found?.isFile()) files.push(path);
    if (found?.isSymbolicLink()) hashes.set(path, await hashLink(root, path));
  }
  if (files.length === 0) return;
  // Git does the hashing, so that line endings and filters apply as they would in a commit.
  const quoted = files.map((path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
  const blobs = (await runGit(root, ['hash-object', '--stdin-paths'], quoted.join(''))).split('\n');
  for (const [position, path] of files.entries()) hashes.set(path, blobs[position] as string);
}

async function hashLink(root: string, path: string): Promise<string> {
  return (await runGit(root, ['hash-object', '--stdin'], readlinkSync(join(root, path)))).trim();
}

/** A deleted file's folder may be gone too, or may have become a file. */
function lstatIfPresent(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
