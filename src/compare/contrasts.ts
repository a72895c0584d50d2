import type { ComparedCell, Difference } from '../core/comparison.ts';
import type { PlannedCriterion } from '../core/criterion.ts';
import type { Rate } from '../core/decision.ts';
import { rateFrom } from '../gate/decision/cells.ts';
import { compareText, groupBy } from '../gate/decision/groups.ts';
import { holm } from '../stats/holm.ts';
import { pairedInterval, pairedTest } from '../stats/paired.ts';
import type { Lineup, SharedCriterion } from './line-up.ts';
import { fewestPasses, flipAt, mostPasses, type Scores } from './scores.ts';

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
  const cells = suites.flatMap(({ name, cases, criteria }) => {
    const all = cases.map((_, row) => row);
    const categories = [...groupBy(all, (row) => cases[row]?.category ?? '')].sort(([a], [b]) =>
      compareText(a, b),
    );
    return criteria.flatMap((criterion) =>
      [[null, all] as const, ...categories].flatMap(([category, among]) => {
        const rows = criterion.applies.includes(0) ? among.filter((row) => criterion.applies[row]) : among;
        if (rows.length === 0) return [];
        const deciding = category === null && (anyOptimizes ? optimizes(criterion) : !criterion.advisory);
        return [{ suite: name, category, criterion, deciding, ...measure(criterion, rows, repeats) }];
      }),
    );
  });
  // Two families, so that a long list of categories cannot drown the question that was asked.
  for (const family of groupBy(cells, ({ deciding }) => deciding).values())
    enterFindings(family.flatMap(({ pairs }) => pairs));
  return cells.map(sameAsWhole(cells));
}

/** A suite's only category is the same evidence as the whole suite, so it has the same finding. */
function sameAsWhole(cells: Contrast[]) {
  const wholes = new Map(
    cells.filter(({ category }) => category === null).map((cell) => [cell.criterion, cell]),
  );
  return (cell: Contrast): Contrast => {
    const whole = wholes.get(cell.criterion);
    return whole && whole.rates[0]?.cases === cell.rates[0]?.cases ? { ...cell, pairs: whole.pairs } : cell;
  };
}

function measure({ scores }: SharedCriterion, rows: number[], repeats: number) {
  return {
    rates: scores.map((column) => rateOver(column, rows, repeats)),
    pairs: scores.flatMap((earlier, before) =>
      scores.flatMap((later, after): TestedPair[] =>
        after > before ? [{ before, after, ...pairOver(earlier, later, rows, repeats) }] : [],
      ),
    ),
  };
}

function rateOver(scores: Scores, rows: number[], repeats: number): Rate {
  let pass = 0;
  let fail = 0;
  for (const row of rows) {
    pass += fewestPasses(scores, row);
    fail += repeats - mostPasses(scores, row);
  }
  return rateFrom({ cases: rows.length, pass, fail }, repeats);
}

function pairOver(before: Scores, after: Scores, rows: number[], repeats: number) {
  const flips = { worse: 0, better: 0, perhapsWorse: 0, perhapsBetter: 0 };
  let gained = 0;
  let squares = 0;
  for (const row of rows) {
    const gain = fewestPasses(after, row) - fewestPasses(before, row);
    gained += gain;
    squares += gain * gain;
    const flip = flipAt(before, after, row);
    if (flip) flips[flip]++;
    if (fewestPasses(after, row) < mostPasses(before, row)) flips.perhapsWorse++;
    if (mostPasses(after, row) > fewestPasses(before, row)) flips.perhapsBetter++;
  }
  const sums = { cases: rows.length, sum: gained / repeats, squares: squares / repeats ** 2 };
  const { worse, better } = flips;
  const difference: Difference = {
    change: sums.sum / sums.cases,
    ...pairedInterval(sums),
    worse,
    better,
    finding: 'unclear',
  };
  return { difference, test: pairedTest(flips) };
}

function enterFindings(family: TestedPair[]): void {
  const adjusted = holm(family.map(({ test }) => test.p));
  family.forEach(({ difference, test: { direction } }, index) => {
    // With repeats, most cases can move one way while the mean moves the other.
    const meanAgrees = direction === 'worse' ? difference.upper < 0 : difference.lower > 0;
    if (meanAgrees && (adjusted[index] ?? 1) <= ALPHA) difference.finding = direction;
  });
}

/** How column `own` fares against column `other`, in either order. */
export function findingOf({ pairs }: Contrast, own: number, other: number): Difference['finding'] {
  const pair = pairs.find(
    ({ before, after }) => before === Math.min(own, other) && after === Math.max(own, other),
  );
  const finding = pair?.difference.finding ?? 'unclear';
  return own > other ? finding : ({ better: 'worse', worse: 'better', unclear: 'unclear' } as const)[finding];
}
