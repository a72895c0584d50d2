import { join } from 'node:path';
import * as z from 'zod';
import type { Approvals } from '../core/approvals.ts';
import { type LineFormat, readLines, updateLines } from './line-file.ts';
import { LOCK_FILE } from './merge-by-union.ts';

export { LOCK_FILE };

const approval = {
  suite: z.string(),
  case: z.string(),
  criterion: z.string(),
  reason: z.string(),
  by: z.string(),
  at: z.iso.datetime({ offset: true }),
  caseHash: z.string(),
  criterionHash: z.string(),
};
const overruling = z.object({
  kind: z.literal('overruling'),
  outcome: z.enum(['pass', 'fail']),
  ...approval,
  transcript: z.string(),
});
const waiver = z.object({ kind: z.literal('waiver'), expires: z.iso.date(), ...approval });

type Entry = z.output<typeof overruling | typeof waiver>;

const FORMAT: LineFormat<Entry> = { name: 'lock', version: 1, kinds: { overruling, waiver } };

/** Each list is oldest first. Of two rulings made at the same moment, a fail comes last and so counts. */
export async function readLock(directory: string): Promise<Approvals> {
  const entries = new Map<string, Entry>();
  await readLines(join(directory, LOCK_FILE), FORMAT, (entry, text) => entry && entries.set(text, entry));
  const fails = (entry: Entry) => Number(entry.kind === 'overruling' && entry.outcome === 'fail');
  const sorted = [...entries.values()].sort(
    (a, b) => Date.parse(a.at) - Date.parse(b.at) || fails(a) - fails(b),
  );
  return {
    overrulings: sorted.filter((entry) => entry.kind === 'overruling').map(({ kind, ...rest }) => rest),
    waivers: sorted.filter((entry) => entry.kind === 'waiver').map(({ kind, ...rest }) => rest),
  };
}

export async function addToLock(
  directory: string,
  { overrulings = [], waivers = [] }: Partial<Approvals>,
): Promise<void> {
  // Parsing drops any other field, and keeps out a line that could not be read back.
  const lines = [
    ...overrulings.map((fields) => overruling.parse({ ...fields, kind: 'overruling' })),
    ...waivers.map((fields) => waiver.parse({ ...fields, kind: 'waiver' })),
  ]
    .map((entry) => JSON.stringify(entry))
    .map((text) => ({ key: text, text }));
  await updateLines(join(directory, LOCK_FILE), FORMAT, lines, { keepEntries: true });
}
