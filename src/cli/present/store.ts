import type { TrailState } from '../../core/audit.ts';
import { count } from '../../core/words.ts';
import type { Backup } from '../../custody/back-up-store.ts';
import type { StoreCopy } from '../../custody/copy-store.ts';
import { DATABASE_VARIABLE } from '../../project/database-url.ts';

export function presentBackup({ folder, of, bytes, beside, trail }: Backup): string {
  const also = beside.length > 0 ? `, with ${beside.join(', ')}` : '';
  return [
    `Backed up the store (${(bytes / 2 ** 20).toFixed(1)} MiB${also}) to ${folder}.`,
    trailLine(trail),
    `To restore it, stop Countersign, move ${of} away and copy this folder to its place.`,
    'It holds patient text, which erasure will not reach.',
  ].join('\n');
}

export function presentCopy({ from, to, tables, trail }: StoreCopy): string {
  const counts = Object.values(tables);
  const rows = counts.reduce((sum, each) => sum + each, 0);
  return [
    `Copied ${count(rows, 'row')} of ${count(counts.length, 'table')} to ${to}. Every count agrees.`,
    trailLine(trail),
    `Keep ${DATABASE_VARIABLE} set from now on. Once you have checked the copy, delete ${from}: erasure no longer reaches it.`,
  ].join('\n');
}

function trailLine({ head, fault }: TrailState): string {
  return fault
    ? `The audit trail is broken: ${fault.message}`
    : `The audit trail is intact, with ${count(head.number, 'entry', 'entries')}.`;
}
