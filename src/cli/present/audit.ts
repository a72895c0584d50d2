import type { AuditEntry, AuditHead, TrailState } from '../../core/audit.ts';
import { describeEntry, describeTrail, detailText } from '../../core/audit-text.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { andMore, lineByLine, timeText } from './text.ts';

export function presentEntries({ total, entries }: { total: number; entries: AuditEntry[] }): string {
  if (entries.length === 0) return 'There are no such entries.';
  const width = String(entries[0]?.number).length;
  const lines = entries.map((entry) => {
    const { sentence, details } = describeEntry(entry);
    const when = `${String(entry.number).padStart(width)}  ${timeText(entry.at)}`;
    const rest = oneLine(Object.entries(details).map(detailText).join(', '));
    return `${paint('dim', when)}  ${oneLine(sentence)}${rest && ` ${paint('dim', `(${rest})`)}`}`;
  });
  return lineByLine([...lines, andMore(total, entries.length, 'a higher --limit')]);
}

export function presentTrail(state: TrailState & { held?: AuditHead }): string {
  const { head, fault, held } = state;
  if (fault) {
    const remedy =
      'Do not rely on the trail from there on. Keep a copy of the store, and compare it with a backup.';
    return `${paint('red', 'BROKEN')}  ${fault.message}\n${wrap(remedy, '  ')}`;
  }
  const reach = held
    ? `It still holds entry ${held.number}, as the record does, so nothing up to that entry was cut or rewritten.`
    : 'That does not show a trail that was cut short or rewritten with new hashes. For that, give --record with a release record that was kept elsewhere.';
  return [
    `${paint('green', 'UNBROKEN')}  ${describeTrail(state)}`,
    ...(head.number > 0 ? [`  Head: entry ${head.number}, ${oneLine(head.hash)}`] : []),
    wrap(reach, '  '),
  ].join('\n');
}
