import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { DIRECTORY } from './settings.ts';

const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---\r?\n/s;
const header = z.strictObject({
  handles: z.string(),
  cues: z.array(z.string()).default([]),
  tools: z.array(z.string()).default([]),
});

function filesIn(folder: string): Record<string, string> {
  const files = readdirSync(join(DIRECTORY, folder)).filter((file) => file.endsWith('.md'));
  return Object.fromEntries(files.sort().map((file) => [basename(file, '.md'), `${folder}/${file}`]));
}

const specialistFiles = filesIn('specialists');
export const PROMPT_FILES = { ...filesIn('prompts'), ...specialistFiles };

const texts = Object.fromEntries(
  Object.entries(PROMPT_FILES).map(([name, path]) => [name, readFileSync(join(DIRECTORY, path), 'utf8')]),
);

export type Specialist = z.output<typeof header> & { name: string };

export const SPECIALISTS = Object.entries(specialistFiles).map(([name, path]): Specialist => {
  const fields = header.safeParse(parse(FRONT_MATTER.exec(texts[name] ?? '')?.[1] ?? ''));
  if (fields.success) return { name, ...fields.data };
  throw new Error(`${path} must start with \`handles\` and \`tools\` between two --- lines.`);
});

/** A run may bring prompts of its own, which is how Countersign tracks and compares them. */
export function promptOf(name: string, given: Record<string, string> | undefined): string {
  return (given?.[name] ?? texts[name] ?? '').replace(FRONT_MATTER, '').trim();
}
