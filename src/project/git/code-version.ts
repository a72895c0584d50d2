import { realpath } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { bytesHash, contentHash } from '../../core/hash.ts';
import { relativePath } from '../paths.ts';
import { hashFolder } from './hash-folder.ts';
import { hashRepository } from './hash-repository.ts';
import { askGit } from './run-git.ts';

/** Files only: a folder called `license` may hold code, and `.github` a whole project or its prompts. */
const PAPERWORK = [
  /(?:^|\/)(?:readme|changelog|contributing|licen[cs]e|code_of_conduct)\.(?:md|txt|rst)$/i,
  /(?:^|\/)(?:README|CHANGELOG|LICEN[CS]E|CODEOWNERS|\.gitignore|\.gitlab-ci\.yml|\.editorconfig)$/,
  /^\.github\/(?:(?:workflows|\w+_template)\/[^/]+|\w+_template|dependabot|funding|security)\.(?:md|ya?ml)$/i,
];

/** Written for people or for the repository's host. */
export const isPaperwork = (path: string) => PAPERWORK.some((pattern) => pattern.test(path));

/**
 * A hash of the code that a target might run: the same in any clone, and before and after a commit.
 * `exclude` holds the absolute paths of files and folders that do not count, and `isIgnored` is asked of each other file.
 */
export async function codeVersion(
  directory: string,
  exclude: string[],
  isIgnored = (_path: string) => false,
): Promise<string> {
  const [real, top, ignored] = await Promise.all([
    realpath(directory),
    askGit(directory, ['rev-parse', '--show-toplevel']),
    askGit(directory, ['check-ignore', '.']),
  ]);
  // Git knows nothing of a project inside an ignored folder.
  const inGit = top !== undefined && ignored === undefined;
  const root = inGit ? resolve(top) : real;
  const excluded = new Set(exclude.map((path) => relativePath(root, join(real, relative(directory, path)))));
  const counts = (path: string): boolean =>
    !excluded.has(path) && (!path.includes('/') || counts(path.slice(0, path.lastIndexOf('/'))));
  const hashes = await (inGit ? hashRepository : hashFolder)(root, counts);
  const lines = [...hashes]
    .filter(([path]) => !isIgnored(path))
    .map(([path, hash]) => `${path}\0${hash}\0`)
    .sort();
  return contentHash('code/1', bytesHash(lines.join('')));
}
