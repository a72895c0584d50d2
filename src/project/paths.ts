import { isAbsolute, relative, sep } from 'node:path';

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** As a project's files spell it on every system. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/');
}

/** For messages: from the working directory. */
export function shownPath(file: string): string {
  return relative(process.cwd(), file);
}
