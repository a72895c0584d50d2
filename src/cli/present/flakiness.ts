import { boundsText } from '../../core/rate-text.ts';
import { count } from '../../core/words.ts';
import type { CaseFlakiness } from '../../gate/decision/flakiness.ts';
import type { Flakiness } from '../../gate/flaky.ts';
import { oneLine, paint } from '../terminal.ts';
import { presentReasons } from './reasons.ts';
import { table } from './table.ts';
import { andMore, paragraphs } from './text.ts';

const MOST_ROWS = 100;
const NOISE = { target: 'noisy target', judge: 'noisy judge', unknown: 'source unknown' };

export function presentFlakiness({ run, target, cases, noneSeen, reasons }: Flakiness): string {
  const rows = cases.slice(0, MOST_ROWS).map(row);
  return paragraphs([
    `${paint('bold', `flaky ${run}`)}: ${oneLine(target)}`,
    rows.length > 0 && table([['case', 'suite', 'criterion', 'passes [95% interval]', 'finding'], ...rows]),
    andMore(cases.length, MOST_ROWS),
    `No flakiness seen in 5 runs for ${count(noneSeen, 'pair')} of case and criterion.`,
    cases.some(({ noise }) => noise === 'judge') &&
      'A noisy judge gives one transcript different verdicts: sharpen its question, or add examples.',
    reasons.length > 0 && presentReasons(reasons),
  ]);
}

function row(item: CaseFlakiness): string[] {
  const { suite, criterion, pass, fail, error, status, noise } = item;
  const passes = `${pass}/${pass + fail} ${boundsText(item)}${error > 0 ? ` ${count(error, 'error')}` : ''}`;
  const finding = [status.replace('-', ' '), ...(noise ? [NOISE[noise]] : [])].join(', ');
  return [...[item.case, suite, criterion].map((name) => oneLine(name)), passes, finding];
}
