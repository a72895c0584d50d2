import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { relativePath } from '../../project/paths.ts';
import { shipped } from '../packs.ts';

const KINDS = ['config', 'rubric'] as const;
const COPIES = 'evals/schemas';

export interface EditorSchemas {
  /** The first line of a YAML file at this path in the project, by which editors find its schema. */
  lineFor(path: string, kind: (typeof KINDS)[number]): string;
  /** Copies to write, where the package is not installed in the project, as in a Python one. */
  files: Record<string, string>;
}

export async function editorSchemas(directory: string): Promise<EditorSchemas> {
  const installed = installedAbove(directory);
  const folder = installed ?? join(directory, COPIES);
  const files: Record<string, string> = {};
  for (const name of KINDS.map((kind) => `${kind}.schema.json`)) {
    if (!installed && !existsSync(join(folder, name)))
      files[`${COPIES}/${name}`] = await readFile(shipped('dist', name), 'utf8');
  }
  return {
    files,
    lineFor(path, kind) {
      const schema = relativePath(dirname(join(directory, path)), join(folder, `${kind}.schema.json`));
      return `# yaml-language-server: $schema=${schema.startsWith('.') ? '' : './'}${schema}\n`;
    },
  };
}

/** By its path under node_modules, which unlike a link's destination outlasts an upgrade. */
function installedAbove(folder: string): string | undefined {
  const dist = join(folder, 'node_modules', 'countersign', 'dist');
  if (existsSync(dist)) return dist;
  return dirname(folder) === folder ? undefined : installedAbove(dirname(folder));
}
