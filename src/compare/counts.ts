import type { Flips } from '../stats/paired.ts';
import type { Scores } from './scores.ts';

/** `gained` and `squares` sum each case's change in passes, and its square. */
type Changes = Record<keyof Flips | 'gained' | 'squares', number>;

/** All that a cell's rates, intervals and tests need. The counts of two sets of cases add up. */
export interface Counts {
  cases: number;
  columns: Record<keyof Scores, number>[];
  /** For each column, against each one before it. */
  pairs: { before: number; after: number; changes: Changes }[];
}

/** A kind of case, by its position, and how many cases are of it. */
interface Weighted {
  kind: number;
  cases: number;
}

export function countsOver(scores: Scores[], kinds: Weighted[]): Counts {
  return {
    cases: kinds.reduce((sum, { cases }) => sum + cases, 0),
    columns: scores.map(({ passes, gaps, missing }) => ({
      passes: sumOver(passes, kinds),
      gaps: sumOver(gaps, kinds),
      missing: sumOver(missing, kinds),
    })),
    pairs: scores.flatMap((earlier, before) =>
      scores.flatMap((later, after) =>
        after > before ? [{ before, after, changes: changesOver(earlier, later, kinds) }] : [],
      ),
    ),
  };
}

function sumOver(numbers: Uint16Array, kinds: Weighted[]): number {
  return kinds.reduce((sum, { kind, cases }) => sum + cases * (numbers[kind] ?? 0), 0);
}

function changesOver(before: Scores, after: Scores, kinds: Weighted[]): Changes {
  const changes = { worse: 0, better: 0, perhapsWorse: 0, perhapsBetter: 0, gained: 0, squares: 0 };
  for (const { kind, cases } of kinds) {
    const gain = (after.passes[kind] ?? 0) - (before.passes[kind] ?? 0);
    const most = gain + (after.gaps[kind] ?? 0);
    const least = gain - (before.gaps[kind] ?? 0);
    changes.gained += cases * gain;
    changes.squares += cases * gain * gain;
    if (most < 0) changes.worse += cases;
    if (least > 0) changes.better += cases;
    if (least < 0) changes.perhapsWorse += cases;
    if (most > 0) changes.perhapsBetter += cases;
  }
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
