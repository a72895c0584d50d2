import type { ReleaseVerdict } from '../core/decision.ts';
import { listOf } from '../core/words.ts';
import { readReport } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import { type Contrast, pairOf } from './contrasts.ts';
import type { OpenColumn } from './line-up.ts';

const VERDICTS: Record<ReleaseVerdict, string> = {
  pass: 'passed',
  block: 'blocked',
  inconclusive: 'was inconclusive on',
};

/**
 * A gate takes fresh samples, so it knows more than a comparison of its two sides. This enters the regressions that
 * it confirmed into the cells, and returns a sentence on each gate's verdict.
 */
export async function enterGateFindings(
  store: Store,
  columns: OpenColumn[],
  cells: Contrast[],
): Promise<string[]> {
  const sentences = [];
  for (const [candidate, { run, side, label }] of columns.entries()) {
    const baseline = columns.findIndex((other) => other.run.id === run.id && other.side === 'baseline');
    if (side !== 'candidate' || baseline < 0 || run.status === 'running') continue;
    const report = await readReport(store, run.id);
    if (!report) continue;
    const regressions = report.reasons.filter(
      ({ kind, effect }) => kind === 'regression' && effect === 'block',
    );
    for (const { suite, category, criterion } of regressions) {
      const cell = cells.find(
        (own) => own.suite === suite && own.category === category && own.criterion.name === criterion,
      );
      if (cell) confirmFall(cell, candidate, baseline);
    }
    const names = [...new Set(regressions.flatMap(({ criterion }) => criterion ?? []))];
    const found = names.length > 0 ? `, and confirmed a regression in ${listOf(names)}` : '';
    sentences.push(`The gate, which decides the release, ${VERDICTS[report.verdict]} ${label}${found}.`);
  }
  return sentences;
}

function confirmFall(cell: Contrast, candidate: number, baseline: number): void {
  const pair = pairOf(cell, candidate, baseline);
  const way = candidate > baseline ? 'worse' : 'better';
  // Its cases may have been overruled since.
  if (pair?.difference[way]) pair.difference.finding = way;
}
