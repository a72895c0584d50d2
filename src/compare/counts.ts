import type { Flips } from '../stats/paired.ts';
import type { Scores } from './scores.ts';

/** `gained` and `squares` sum each case's change in passes, and its square. */
type Changes = Record<keyof Flips | 'gained' | 'squares', number>;

/** All that a cell's rates, intervals and tests need. The counts of two sets of cases add up. */
export interface Counts {
  cases: number;
  columns: Record<'passes' | 'gaps', number>[];
  /** For each column, against each one before it. */
  pairs: { before: number; after: number; changes: Changes }[];
}

export function countsOver(scores: Scores[], rows: number[]): Counts {
  return {
    cases: rows.length,
    columns: scores.map(({ passes, gaps }) => ({ passes: sumOver(passes, rows), gaps: sumOver(gaps, rows) })),
    pairs: scores.flatMap((earlier, before) =>
      scores.flatMap((later, after) =>
        after > before ? [{ before, after, changes: changesOver(earlier, later, rows) }] : [],
      ),
    ),
  };
}

function sumOver(numbers: Uint16Array, rows: number[]): number {
  return rows.reduce((sum, row) => sum + (numbers[row] ?? 0), 0);
}

function changesOver(before: Scores, after: Scores, rows: number[]): Changes {
  const changes = { worse: 0, better: 0, perhapsWorse: 0, perhapsBetter: 0, gained: 0, squares: 0 };
  rows.forEach((row) => {
    const gain = (after.passes[row] ?? 0) - (before.passes[row] ?? 0);
    const most = gain + (after.gaps[row] ?? 0);
    const least = gain - (before.gaps[row] ?? 0);
    changes.gained += gain;
    changes.squares += gain * gain;
    if (most < 0) changes.worse++;
    if (least > 0) changes.better++;
    if (least < 0) changes.perhapsWorse++;
    if (most > 0) changes.perhapsBetter++;
  });
  return changes;
}

export function addCounts(a: Counts, b: Counts): Counts {
  return {
    cases: a.cases + b.cases,
    columns: a.columns.map((column, index) => added(column, b.columns[index])),
    pairs: a.pairs.map((pair, index) => ({ ...pair, changes: added(pair.changes, b.pairs[index]?.changes) })),
  };
}

function added<Key extends string>(
  a: Record<Key, number>,
  b: Record<Key, number> | undefined,
): Record<Key, number> {
  const sum = { ...a };
  for (const key in a) sum[key] += b?.[key] ?? 0;
  return sum;
}
