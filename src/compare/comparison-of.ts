import type { ComparedCell, Comparison } from '../core/comparison.ts';
import { referenceOf } from './columns.ts';
import { type Contrast, contrastsOf } from './contrasts.ts';
import { flippedCases } from './flipped-cases.ts';
import { assess, type Contestant, winnerOf } from './judgement.ts';
import type { Lineup } from './line-up.ts';
import { spendingOf } from './spending.ts';
import { HAS_GAPS, standingOf } from './standing.ts';

export async function comparisonOf(lineup: Lineup): Promise<Comparison> {
  const { suites, repeats } = lineup;
  const contrasts = contrastsOf(lineup);
  const columns = [];
  const contestants: Contestant[] = [];
  for (const [index, column] of lineup.columns.entries()) {
    const names = { reference: referenceOf(column), label: column.label };
    const entries = suites.flatMap((suite) => suite.entries.filter((entry) => entry.column === column));
    columns.push({
      ...names,
      run: column.run.id,
      side: column.side,
      ...(await spendingOf(entries, repeats)),
    });

    const { broken, unknown } = await standingOf(column, suites);
    const hasGaps = contrasts.some(({ rates }) => rates[index]?.error);
    contestants.push({
      ...names,
      index,
      broken,
      unknown: [...new Set([...(hasGaps ? [HAS_GAPS] : []), ...unknown])],
    });
  }

  const [first, ...later] = contestants;
  const cases = suites.reduce((sum, suite) => sum + suite.cases.length, 0);
  return {
    columns,
    cases,
    uncompared: { cases: countCases(lineup) - cases, criteria: uncomparedCriteria(lineup) },
    cells: contrasts.map(cellOf),
    flipped: { worse: flippedCases(suites, 'worse'), better: flippedCases(suites, 'better') },
    assessments: first ? later.map((own) => assess(contrasts, first, own)) : [],
    conclusive: contestants.every(({ unknown }) => unknown.length === 0),
    ...winnerOf(contrasts, contestants),
  };
}

function cellOf({ suite, category, criterion: { name, role }, rates, pairs }: Contrast): ComparedCell {
  const differences = pairs.filter(({ before }) => before === 0).map(({ difference }) => difference);
  return { suite, category, criterion: name, role, rates, differences };
}

/** The cases that any column has, by suite and id. */
function countCases({ columns, suites }: Lineup): number {
  const ledgers = columns.flatMap(({ input }) => input.suites);
  let total = 0;
  for (const name of new Set(ledgers.map((ledger) => ledger.name))) {
    const own = ledgers.filter((ledger) => ledger.name === name);
    const shared = suites.find((suite) => suite.name === name)?.cases.length;
    const isAllShared = own.every(({ cases }) => cases.length === shared);
    total += (isAllShared && shared) || new Set(own.flatMap(({ cases }) => cases.map(({ id }) => id))).size;
  }
  return total;
}

function uncomparedCriteria({ columns, suites }: Lineup): string[] {
  const left = columns
    .flatMap(({ input }) => input.suites)
    .flatMap(({ name, criteria }) => {
      const shared = suites.find((suite) => suite.name === name)?.criteria ?? [];
      return criteria.filter(({ hash }) => !shared.some((criterion) => criterion.hash === hash));
    });
  return [...new Set(left.map(({ name }) => name))];
}
