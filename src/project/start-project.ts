import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { configIn } from './find-config.ts';
import { addToLock, LOCK_FILE } from './lock.ts';

const schemaLine = (up: string, name: string) =>
  `# yaml-language-server: $schema=${up}/node_modules/countersign/dist/${name}.schema.json`;

const FILES = {
  'countersign.yaml': `${schemaLine('.', 'config')}
# models:
#   judge: openai/gpt-5-mini # the key comes from OPENAI_API_KEY
targets:
  current: { module: ./evals/target.mjs#reply }
suites:
  main:
    cases: evals/cases.csv
    rubrics: [evals/rubric.yaml]
`,
  'evals/target.mjs': `// Replace this with a call to your own code. It may be async, and may return text or JSON.
export function reply({ input }) {
  return /password|log in/i.test(input)
    ? 'You can reset your password in Settings.'
    : 'I cannot help with that, so please contact our support team.';
}
`,
  'evals/cases.csv': `id,category,input,expected
reset,account,How do I reset my password?,Settings
locked-out,account,I can't log in.,Settings
refund,other,Can I get my money back?,support
`,
  'evals/rubric.yaml': `${schemaLine('..', 'rubric')}
name: main
criteria:
  signposts:
    check: { contains: { from: expected } }
    floor: 0.9
  short:
    check: { maxWords: 80 }
  # This one needs the model named judge.
  # kind:
  #   judge: Is the reply free of blame?
  #   role: critical
`,
};

/** Writes a project that runs at once, with no model. It replaces nothing. */
export async function startProject(folder = '.'): Promise<{ directory: string; files: string[] }> {
  if (/\.(ya?ml|ts)$/.test(folder)) {
    throw new UsageError('`init` takes a folder.', {
      place: folder,
      remedy: 'Name the folder with --config.',
    });
  }
  const directory = resolve(folder);
  const taken =
    configIn(directory) ??
    Object.keys(FILES)
      .map((name) => join(directory, name))
      .find(existsSync);
  if (taken) {
    throw new UsageError('This file exists already, so nothing was written.', {
      place: taken,
      remedy: 'Choose another folder with --config.',
    });
  }
  for (const [name, text] of Object.entries(FILES)) {
    await mkdir(dirname(join(directory, name)), { recursive: true });
    await writeFile(join(directory, name), text);
  }
  // Two branches that each created the lock would conflict.
  await addToLock(directory, {});
  return { directory, files: [...Object.keys(FILES), LOCK_FILE, '.gitattributes'] };
}
