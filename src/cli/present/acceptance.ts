import { count, listOf } from '../../core/words.ts';
import type { Acceptance } from '../../gate/accept-baseline.ts';
import { wrap } from '../terminal.ts';
import { presentReasons } from './reasons.ts';

export function presentAcceptance(acceptance: Acceptance): string {
  const { path } = acceptance;
  if (acceptance.verdict === 'inconclusive')
    return `${path} was not written.\n${presentReasons(acceptance.reasons)}`;

  const { added, updated, removed, unchanged, worse, keptOlder, warnings } = acceptance;
  const lines = [
    `${path}: ${count(added, 'case')} added, ${updated} updated, ${removed} removed, ${unchanged} unchanged.`,
  ];
  if (worse.length > 0) {
    const lost = worse.map(
      ({ case: id, criterion, before, after }) => `${id} under ${criterion} (${before} → ${after})`,
    );
    lines.push(wrap(`Now accepted as passing less often: ${listOf(lost, 20)}.`));
  }
  if (keptOlder)
    lines.push(
      'The target has changed since the other results were accepted. They stay as they were; --all replaces them.',
    );
  if (warnings.length > 0) lines.push('A baseline does not excuse these:', presentReasons(warnings));
  if (added + updated + removed > 0) lines.push('Commit it, with the .gitattributes beside it.');
  return lines.join('\n');
}
