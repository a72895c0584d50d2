import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { childEnvironment } from '../database-url.ts';
import { isWithin } from '../paths.ts';

const LIBRARY_FOLDER = /(?:site|dist)-packages/;
const PRINT_SEARCH_PATH = 'import sys; print("\\n".join(sys.path))';

/** Whether the repository's own code is installed in a virtual environment, editable or as a copy. */
export function holdsOwnCode(environment: string, repository: string): boolean {
  const lib = join(environment, 'lib');
  const versions = existsSync(lib) ? readdirSync(lib) : [];
  return [join(environment, 'Lib'), ...versions.map((version) => join(lib, version))].some((folder) =>
    libraryHoldsOwnCode(join(folder, 'site-packages'), repository),
  );
}

/** The same for an interpreter from outside the checkout, which may also be led there by PYTHONPATH. */
export async function importsOwnCode(python: string, cwd: string, repository: string): Promise<boolean> {
  // An interpreter that cannot start is reported when its target is called.
  const { stdout } = await promisify(execFile)(python, ['-c', PRINT_SEARCH_PATH], {
    cwd,
    env: childEnvironment(),
    timeout: 30_000,
  }).catch(() => ({ stdout: '' }));
  return stdout
    .split(/\r?\n/)
    .some((path) =>
      LIBRARY_FOLDER.test(path) ? libraryHoldsOwnCode(path, repository) : isOwn(path, repository),
    );
}

function libraryHoldsOwnCode(library: string, repository: string): boolean {
  if (!existsSync(library)) return false;
  return readdirSync(library).some((name) =>
    sourcesOf(join(library, name)).some((path) => isOwn(path, repository)),
  );
}

/** The folders that an entry of site-packages was installed from, or leads to. */
function sourcesOf(entry: string): string[] {
  if (/\.(?:pth|egg-link)$/.test(entry)) return readFileSync(entry, 'utf8').split(/\r?\n/);
  const origin = join(entry, 'direct_url.json');
  if (!entry.endsWith('.dist-info') || !existsSync(origin)) return [];
  const { url, dir_info } = JSON.parse(readFileSync(origin, 'utf8'));
  return dir_info ? [fileURLToPath(url)] : [];
}

function isOwn(path: string, repository: string): boolean {
  return isAbsolute(path) && isWithin(repository, path) && !/[\\/]lib[\\/]python\d|site-packages/.test(path);
}
