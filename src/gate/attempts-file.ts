import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import * as z from 'zod';
import { type LineFormat, readLines } from '../project/line-file.ts';
import { readText } from '../project/read-text.ts';
import { updateFile } from '../project/update-file.ts';

const attempt = z.object({
  kind: z.literal('attempt'),
  version: z.string(),
  run: z.string(),
  verdict: z.enum(['pass', 'block', 'inconclusive']),
  standing: z.array(
    z.object({
      run: z.string(),
      suite: z.string(),
      caseId: z.string(),
      sample: z.int(),
      caseHash: z.string(),
      criterionHash: z.string(),
      digest: z.string(),
    }),
  ),
});

/** What one machine has to tell the next about a gate: ids and hashes, and no patient text. */
export type CarriedAttempt = z.output<typeof attempt>;

const FORMAT: LineFormat<CarriedAttempt> = { name: 'attempts', version: 1, kinds: { attempt } };

/** The attempts on one version of a target, oldest first. A file that is not there yet holds none. */
export async function readAttempts(file: string, version: string): Promise<CarriedAttempt[]> {
  const byRun = new Map<string, CarriedAttempt>();
  await readLines(file, FORMAT, (entry) => entry?.version === version && byRun.set(entry.run, entry));
  return [...byRun.values()];
}

export async function addAttempt(file: string, entry: Omit<CarriedAttempt, 'kind'>): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await updateFile(file, async () => {
    const before = existsSync(file) ? await readText(file) : `countersign ${FORMAT.name} ${FORMAT.version}`;
    return `${before.trimEnd()}\n${JSON.stringify({ kind: 'attempt', ...entry })}\n`;
  });
}
