import { compareText, groupBy } from '../core/collections.ts';
import type { ComparedCell, Difference } from '../core/comparison.ts';
import type { PlannedCriterion } from '../core/criterion.ts';
import { rateFrom } from '../gate/decision/cells.ts';
import { holm } from '../stats/holm.ts';
import { pairedInterval, pairedTest } from '../stats/paired.ts';
import { addCounts, type Counts, countsOver } from './counts.ts';
import type { Lineup } from './line-up.ts';

/** The column at `after` against the one at `before`, which comes earlier. */
interface Pair {
  before: number;
  after: number;
  difference: Difference;
}

/** A cell with every pair of columns compared. */
export interface Contrast extends Pick<ComparedCell, 'suite' | 'category' | 'rates'> {
  criterion: PlannedCriterion;
  /** A winner must be better here: an optimizing criterion over its whole suite or, with none, any criterion. */
  deciding: boolean;
  pairs: Pair[];
}

type TestedPair = Pair & { test: ReturnType<typeof pairedTest> };

const ALPHA = 0.05;

export function contrastsOf({ suites, repeats }: Pick<Lineup, 'suites' | 'repeats'>): Contrast[] {
  const optimizes = ({ role, advisory }: PlannedCriterion) => role === 'optimize' && !advisory;
  const anyOptimizes = suites.some(({ criteria }) => criteria.some(optimizes));
  const cells = suites.flatMap(({ name, kinds, criteria }) => {
    const weighted = kinds.map((own, kind) => ({ ...own, kind }));
    const categories = [...groupBy(weighted, ({ category }) => category)].sort(([a], [b]) =>
      compareText(a, b),
    );
    return criteria.flatMap((criterion) => {
      const parts = categories.flatMap(([category, all]) => {
        const applicable = all.filter(({ kind }) => criterion.applies[kind]);
        return applicable.length > 0 ? [{ category, counts: countsOver(criterion.scores, applicable) }] : [];
      });
      const whole = {
        suite: name,
        category: null,
        criterion,
        deciding: anyOptimizes ? optimizes(criterion) : !criterion.advisory,
        ...measure(parts.map(({ counts }) => counts).reduce(addCounts), repeats),
      };
      // An only category is the same evidence as its suite, and shares its finding.
      const cellOf = ({ category, counts }: (typeof parts)[number]) =>
        parts.length === 1
          ? { ...whole, category }
          : { ...whole, category, deciding: false, ...measure(counts, repeats) };
      return [whole, ...parts.map(cellOf)];
    });
  });
  // Two families, so that a long list of categories cannot drown the question that was asked.
  for (const family of groupBy(cells, ({ deciding }) => deciding).values())
    enterFindings([...new Set(family.flatMap(({ pairs }) => pairs))]);
  return cells;
}

function measure({ cases, columns, pairs }: Counts, repeats: number) {
  return {
    rates: columns.map(({ passes, gaps, missing }) =>
      rateFrom({ cases, pass: passes, fail: cases * repeats - passes - gaps, missing }, repeats),
    ),
    pairs: pairs.map(({ before, after, changes }): TestedPair => {
      const { gained, squares, worse, better } = changes;
      const sums = { cases, sum: gained / repeats, squares: squares / repeats ** 2 };
      const difference: Difference = {
        change: sums.sum / cases,
        ...pairedInterval(sums),
        worse,
        better,
        finding: 'unclear',
      };
      return { before, after, difference, test: pairedTest(changes) };
    }),
  };
}

function enterFindings(family: TestedPair[]): void {
  const adjusted = holm(family.map(({ test }) => test.p));
  family.forEach(({ difference, test: { direction } }, index) => {
    // With repeats, most cases can move one way while the mean moves the other.
    const meanAgrees = direction === 'worse' ? difference.upper < 0 : difference.lower > 0;
    if (meanAgrees && (adjusted[index] ?? 1) <= ALPHA) difference.finding = direction;
  });
}

export function pairOf({ pairs }: Contrast, own: number, other: number): Pair | undefined {
  return pairs.find(({ before, after }) => before === Math.min(own, other) && after === Math.max(own, other));
}

/** How column `own` fares against column `other`, in either order. */
export function findingOf(cell: Contrast, own: number, other: number): Difference['finding'] {
  const finding = pairOf(cell, own, other)?.difference.finding ?? 'unclear';
  return own > other ? finding : ({ better: 'worse', worse: 'better', unclear: 'unclear' } as const)[finding];
}
