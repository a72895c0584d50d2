import { groupBy } from '../../core/collections.ts';
import type { Reason } from '../../core/decision.ts';
import { measurementText } from '../../core/mean.ts';
import { rateText } from '../../core/rate-text.ts';
import type { Report } from '../../core/run.ts';
import { cellKey } from '../cell-key.ts';

export interface ReportTest {
  suite: string;
  name: string;
  /** It passes only without any. */
  reasons: Reason[];
  output?: string;
}

/** By suite: a test for each cell, and one for each reason that belongs to no cell. They hold no patient text. */
export function reportTests({ cells, reasons, warnings }: Report): Map<string, ReportTest[]> {
  const keys = new Set(cells.map(cellKey));
  const [reasonsOn, warningsOn] = [groupBy(reasons, cellKey), groupBy(warnings, cellKey)];
  const tests: ReportTest[] = [
    ...reasons
      .filter((reason) => !keys.has(cellKey(reason)))
      .map((reason) => ({
        suite: reason.suite ?? 'release',
        name: [reason.kind, reason.category, reason.criterion].filter(Boolean).join(': '),
        reasons: [reason],
      })),
    ...cells.map((cell) => ({
      suite: cell.suite,
      name: `${cell.category}: ${cell.criterion}${cell.advisory ? ' (advisory)' : ''}`,
      reasons: reasonsOn.get(cellKey(cell)) ?? [],
      output: [
        rateText(cell),
        ...(cell.mean ? [measurementText(cell.mean, cell.cases)] : []),
        ...(warningsOn.get(cellKey(cell)) ?? []).map(({ message }) => message),
      ].join('\n'),
    })),
  ];
  return groupBy(tests, ({ suite }) => suite);
}

export function reasonsText(reasons: Reason[]): string {
  return reasons.map(({ message, remedy }) => `${message}\n${remedy}`).join('\n\n');
}
