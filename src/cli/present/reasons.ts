import type { Exhibit, Reason } from '../../core/decision.ts';
import { listOf } from '../../core/words.ts';
import { paint, wrap } from '../terminal.ts';
import { hanging } from './text.ts';

const SIGNS = { block: ['red', '✗'], inconclusive: ['yellow', '?'], warning: ['yellow', '!'] } as const;

export function presentReasons(reasons: Reason[]): string {
  return reasons
    .flatMap(({ effect, message, remedy, cases = [] }) => {
      const [style, sign] = SIGNS[effect];
      const confirmed = cases.filter(({ fresh }) => fresh?.baselineFails !== undefined);
      return [
        hanging(`  ${paint(style, sign)}`, 4, message),
        ...(confirmed.length > 0
          ? [wrap(`Failures in fresh runs, before → now: ${listOf(confirmed.map(freshCounts))}.`, '    ')]
          : []),
        paint('dim', wrap(remedy, '    ')),
      ];
    })
    .join('\n');
}

function freshCounts({ id, fresh }: Exhibit): string {
  return `${id} ${fresh?.baselineFails}/${fresh?.runs} → ${fresh?.candidateFails}/${fresh?.runs}`;
}
