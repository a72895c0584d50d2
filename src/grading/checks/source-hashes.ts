import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { bytesHash } from '../../core/hash.ts';
import { readText } from '../../project/read-text.ts';

const SCRIPT_IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`](\.\.?(?:\/[^"'`\n]*)?)["'`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm;
const EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.tsx', '.jsx', '.json'];

/** Hashes of a file and of the local files that it imports. Neither paths nor line endings affect them. */
export async function sourceHashes(entry: string, pythonRoot = dirname(entry)): Promise<string[]> {
  const files = new Set([entry]);
  const hashes: string[] = [];
  for (const file of files) {
    const text = (await readText(file)).replaceAll('\r\n', '\n');
    hashes.push(bytesHash(text));
    const imports = file.endsWith('.py') ? pythonImports(text, file, pythonRoot) : scriptImports(text, file);
    for (const found of imports.map(firstFile)) if (found) files.add(found);
  }
  return hashes;
}

export function firstFile(paths: string[]): string | undefined {
  return paths.find((path) => {
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  });
}

/** For each import, the paths that it could mean. */
function scriptImports(text: string, file: string): string[][] {
  return [...text.matchAll(SCRIPT_IMPORT)].map(([, specifier = '']) => {
    const path = resolve(dirname(file), specifier);
    const completed = [path, join(path, 'index')].flatMap((stem) =>
      EXTENSIONS.map((extension) => stem + extension),
    );
    return [path, path.replace(/js(x?)$/, 'ts$1'), ...completed];
  });
}

function pythonImports(text: string, file: string, home: string): string[][] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', listed = '']) => {
    const names = listed.split(',').map((item) => /[\w.]+/.exec(item)?.[0] ?? '');
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const root = dots > 0 ? resolve(file, '../'.repeat(dots)) : home;
    const modules = [from, ...names.map((name) => `${from}.${name}`)].filter(Boolean);
    return modules.map((name) => pythonFiles(root, name));
  });
}

export function pythonFiles(root: string, module: string): string[] {
  const path = join(root, ...module.split('.'));
  return [`${path}.py`, join(path, '__init__.py')];
}
