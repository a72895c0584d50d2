import { groupBy } from '../core/collections.ts';
import type { ComparedCell, Comparison } from '../core/comparison.ts';
import type { Store } from '../store/store.ts';
import { referenceOf } from './columns.ts';
import { type Contrast, contrastsOf } from './contrasts.ts';
import { flippedCases } from './flipped-cases.ts';
import { enterGateFindings } from './gate-findings.ts';
import { assess, type Contestant, winnerOf } from './judgement.ts';
import type { Lineup } from './line-up.ts';
import { enterMeasurements } from './measurements.ts';
import { budgetStanding, spendingsOf, totalOf } from './spending.ts';
import { HAS_GAPS, standingOf } from './standing.ts';

export async function comparisonOf(store: Store, lineup: Lineup): Promise<Comparison> {
  const { suites, repeats } = lineup;
  const contrasts = contrastsOf(lineup);
  const gateVerdicts = await enterGateFindings(store, lineup.columns, contrasts);
  const columns = [];
  const contestants: Contestant[] = [];
  for (const [index, column] of lineup.columns.entries()) {
    const names = { reference: referenceOf(column), label: column.label };
    const spendings = await spendingsOf(suites, index, repeats);
    columns.push({ ...names, run: column.run.id, side: column.side, ...totalOf(spendings) });

    const standings = [standingOf(column, suites), ...spendings.map(budgetStanding)];
    const gaps = contrasts.some(({ rates }) => rates[index]?.error) ? [HAS_GAPS] : [];
    contestants.push({
      ...names,
      index,
      broken: standings.flatMap(({ broken }) => broken),
      unknown: [
        ...new Set([...gaps, ...handicapsOf(lineup, index), ...standings.flatMap(({ unknown }) => unknown)]),
      ],
    });
  }

  const [first, ...later] = contestants;
  const cases = suites.reduce((sum, suite) => sum + suite.ids.length, 0);
  const { winner, conclusion } = winnerOf(contrasts, contestants);
  const cells = contrasts.map(cellOf);
  await enterMeasurements(lineup, cells);
  return {
    columns,
    cases,
    uncompared: { cases: (await countCases(lineup)) - cases, criteria: uncomparedCriteria(lineup) },
    cells,
    flipped: { worse: flippedCases(suites, 'worse'), better: flippedCases(suites, 'better') },
    assessments: first ? later.map((own) => assess(contrasts, first, own)) : [],
    conclusive: contestants.every(({ unknown }) => unknown.length === 0),
    winner,
    conclusion: [conclusion, ...gateVerdicts].join(' '),
  };
}

/** Why a column does not meet the others on equal terms. */
function handicapsOf({ columns, ungraded }: Lineup, index: number): string[] {
  const own = columns[index];
  const isRetried =
    own?.side === 'candidate' && columns.some(({ run }) => run.plan.selection.failingIn === own.run.id);
  return [
    ...(ungraded[index] ?? []).map((name) => `was not graded under the newest ${name}`),
    ...(isRetried ? ['is compared only on its own failures, which favours any rerun'] : []),
  ];
}

function cellOf({ suite, category, criterion: { name, role }, rates, pairs }: Contrast): ComparedCell {
  const differences = pairs.filter(({ before }) => before === 0).map(({ difference }) => difference);
  return { suite, category, criterion: name, role, rates, differences };
}

/** The cases that any column has, by suite and id. */
async function countCases({ columns }: Lineup): Promise<number> {
  const scorecards = columns.flatMap((column) => column.scorecards);
  let total = 0;
  for (const own of groupBy(scorecards, ({ ledger }) => ledger.name).values()) {
    const isSame = new Set(own.map(({ roster }) => roster.fingerprint)).size === 1;
    if (isSame) total += own[0]?.ledger.cases.length ?? 0;
    else total += new Set((await Promise.all(own.map(({ read }) => read('ids')))).flat()).size;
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
