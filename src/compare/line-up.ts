import type { Budgets, PlannedCriterion } from '../core/criterion.ts';
import { UsageError } from '../core/errors.ts';
import type { LedgerCase, LedgerSuite } from '../core/ledger.ts';
import { openStoredRun, type StoredRun } from '../gate/stored-run.ts';
import type { Scorecard } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { labelOf, type RunSide, referenceOf } from './columns.ts';
import { type Scores, scoresOf } from './scores.ts';

export interface OpenColumn extends RunSide, StoredRun {
  label: string;
}

/** One column's part in a shared suite. */
export interface Entry {
  column: OpenColumn;
  scorecard: Scorecard;
  /** The shared cases as this column has them, and their rows in its scorecard. */
  cases: LedgerCase[];
  rows: number[];
  positionOf(criterion: PlannedCriterion): number;
}

export interface SharedCriterion extends PlannedCriterion {
  /** For each shared case, 1 where it applies in every column. */
  applies: Uint8Array;
  /** One for each column. */
  scores: Scores[];
}

/** Its categories, rules and budgets are those of the newest run, so that all columns face the same. */
export interface SharedSuite {
  name: string;
  cases: LedgerCase[];
  criteria: SharedCriterion[];
  budgets: Budgets;
  entries: Entry[];
}

/** What is the same in every column. */
export interface Lineup {
  columns: OpenColumn[];
  /** The samples of a case that are compared: as many as every column has, since unequal numbers flip unevenly. */
  repeats: number;
  suites: SharedSuite[];
}

export async function lineUp(workspace: Workspace, sides: RunSide[]): Promise<Lineup> {
  if (new Set(sides.map(referenceOf)).size < sides.length) {
    throw new UsageError('A run cannot be compared with itself.', { remedy: 'Name each run once.' });
  }
  const columns: OpenColumn[] = [];
  for (const side of sides) {
    const stored =
      columns.find(({ run }) => run.id === side.run.id) ?? (await openStoredRun(workspace, side.run));
    columns.push({ ...stored, ...side, label: labelOf(side, sides) });
  }
  const repeats = Math.min(...columns.map(({ run }) => run.plan.repeats));
  const newest = columns.reduce((a, b) => (b.run.createdAt > a.run.createdAt ? b : a));
  const suites = newest.input.suites.flatMap((suite) => sharedSuite(suite, columns, repeats) ?? []);
  if (suites.length > 0) return { columns, repeats, suites };
  throw new UsageError('These runs have no case and criterion in common.', {
    remedy:
      'Run each on the same suites, or grade the older one under today’s criteria with `countersign run --regrade RUN`.',
  });
}

function sharedSuite(newest: LedgerSuite, columns: OpenColumn[], repeats: number): SharedSuite | undefined {
  const found = columns.flatMap((column) =>
    column.scorecards
      .filter(({ ledger }) => ledger.name === newest.name)
      .map((scorecard) => ({ column, scorecard, rows: rowsIn(scorecard.ledger, newest.cases) })),
  );
  if (found.length < columns.length) return undefined;

  const isShared = newest.cases.map((_, row) => found.every(({ rows }) => rows[row] !== -1));
  const entries = found.map(({ column, scorecard, rows: all }): Entry => {
    const rows = all.filter((_, row) => isShared[row]);
    const { cases, criteria } = scorecard.ledger;
    return {
      column,
      scorecard,
      rows,
      cases: rows.map((row) => cases[row] as LedgerCase),
      positionOf: ({ hash }) => criteria.findIndex((criterion) => criterion.hash === hash),
    };
  });
  const cases = newest.cases.filter((_, row) => isShared[row]);
  const criteria = newest.criteria.flatMap(
    (criterion) => sharedCriterion(criterion, entries, cases.length, repeats) ?? [],
  );
  return criteria.length > 0
    ? { name: newest.name, budgets: newest.budgets, cases, criteria, entries }
    : undefined;
}

/** Each wanted case's row in the suite, or −1 where it is absent or changed. */
function rowsIn({ cases }: LedgerSuite, wanted: LedgerCase[]): number[] {
  let byId: Map<string, number> | undefined;
  const rowOf = (id: string) => {
    byId ??= new Map(cases.map((testCase, row) => [testCase.id, row]));
    return byId.get(id) ?? -1;
  };
  return wanted.map(({ id, hash }, guess) => {
    const row = cases[guess]?.id === id ? guess : rowOf(id);
    return cases[row]?.hash === hash ? row : -1;
  });
}

function sharedCriterion(
  criterion: PlannedCriterion,
  entries: Entry[],
  shared: number,
  repeats: number,
): SharedCriterion | undefined {
  const applies = new Uint8Array(shared).fill(1);
  const scores = entries.map(({ column, cases, positionOf }) => {
    const position = positionOf(criterion);
    cases.forEach(({ criteria }, row) => {
      if (!criteria.includes(position)) applies[row] = 0;
    });
    return scoresOf(cases, column.side, position, repeats);
  });
  return applies.includes(1) ? { ...criterion, applies, scores } : undefined;
}
