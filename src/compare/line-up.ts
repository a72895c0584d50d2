import type { Budgets, PlannedCriterion } from '../core/criterion.ts';
import { UsageError } from '../core/errors.ts';
import type { LedgerCase } from '../core/ledger.ts';
import { openStoredRun, type StoredRun } from '../gate/stored-run.ts';
import type { Scorecard } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { labelOf, type RunSide, referenceOf } from './columns.ts';
import { kindsOf } from './kinds.ts';
import { flipsOf, type Scores, scoresOf } from './scores.ts';

export interface OpenColumn extends RunSide, StoredRun {
  label: string;
}

/** One column's part in a shared suite. */
export interface Entry {
  column: OpenColumn;
  scorecard: Scorecard;
  /** Each kind of shared case, as this column has it. */
  cases: LedgerCase[];
  /** Each shared case's row in its scorecard. */
  rows: number[];
  positionOf(criterion: PlannedCriterion): number;
}

export interface SharedCriterion extends PlannedCriterion {
  /** For each kind of case, 1 where it applies in every column. */
  applies: Uint8Array;
  /** One for each column. */
  scores: Scores[];
  /** For each kind of case, 1 where some later column went that way against the first. */
  flipped: Record<'worse' | 'better', Uint8Array>;
}

/** Its categories, rules and budgets are those of the newest run, so that all columns face the same. */
export interface SharedSuite {
  name: string;
  /** For each shared case, its id and the position of its kind. */
  ids: string[];
  kindOf: number[];
  /** Cases of one kind are alike in every column, so they are counted together. */
  kinds: { category: string; cases: number }[];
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
  /** For each column, the newest run's binding criteria that it was not graded under, on cases that they share. */
  ungraded: string[][];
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
  const found: SharedSuite[] = [];
  for (const scorecard of newest.scorecards) {
    const suite = await sharedSuite(scorecard, columns, repeats);
    if (suite) found.push(suite);
  }
  const suites = found.filter(({ criteria }) => criteria.length > 0);
  const ungraded = columns.map((_, index) => found.flatMap((suite) => ungradedIn(suite, newest, index)));
  if (suites.length > 0) return { columns, repeats, suites, ungraded };
  throw new UsageError('These runs have no case and criterion in common.', {
    remedy:
      'Run each on the same suites, or grade the older one under today’s criteria with `countersign run --regrade RUN`.',
  });
}

function ungradedIn({ entries }: SharedSuite, newest: OpenColumn, index: number): string[] {
  const standard = entries.find(({ column }) => column === newest);
  const applied = new Set(standard?.cases.flatMap(({ criteria }) => criteria));
  return (standard?.scorecard.ledger.criteria ?? [])
    .filter(
      (own, position) => applied.has(position) && !own.advisory && entries[index]?.positionOf(own) === -1,
    )
    .map(({ name }) => name);
}

async function sharedSuite(
  newest: Scorecard,
  columns: OpenColumn[],
  repeats: number,
): Promise<SharedSuite | undefined> {
  const { name, budgets } = newest.ledger;
  const found = columns.flatMap((column) =>
    column.scorecards
      .filter(({ ledger }) => ledger.name === name)
      .map((scorecard) => ({ column, scorecard })),
  );
  if (found.length < columns.length) return undefined;

  const matches = await Promise.all(found.map(({ scorecard }) => rowsIn(scorecard, newest)));
  const isAllShared = matches.every((rows) => !rows.includes(-1));
  const shared = <Item>(items: Item[]) =>
    isAllShared ? items : items.filter((_, row) => matches.every((rows) => rows[row] !== -1));
  const rowsByColumn = matches.map(shared);
  const { kindOf, kinds } = kindsOf(
    found.map(({ scorecard }) => scorecard.ledger.cases),
    rowsByColumn,
  );
  const entries = found.map(({ column, scorecard }, index): Entry => {
    const rows = rowsByColumn[index] ?? [];
    const { cases, criteria } = scorecard.ledger;
    return {
      column,
      scorecard,
      rows,
      cases: kinds.flatMap(({ first }) => cases[rows[first] ?? -1] ?? []),
      positionOf: ({ hash }) => criteria.findIndex((criterion) => criterion.hash === hash),
    };
  });
  const criteria = newest.ledger.criteria.flatMap(
    (criterion) => sharedCriterion(criterion, entries, kinds.length, repeats) ?? [],
  );
  const newestCases = entries.find(({ scorecard }) => scorecard === newest)?.cases ?? [];
  return {
    name,
    budgets,
    criteria,
    entries,
    kindOf,
    kinds: kinds.map(({ cases }, kind) => ({ cases, category: newestCases[kind]?.category ?? '' })),
    ids: shared(await newest.read('ids')),
  };
}

/** Each wanted case's row in a scorecard, or −1 where it is absent or changed. */
async function rowsIn({ roster, read }: Scorecard, wanted: Scorecard): Promise<number[]> {
  if (roster.fingerprint === wanted.roster.fingerprint) return wanted.ledger.cases.map((_, row) => row);
  const [ids, hashes, wantedHashes] = [await read('ids'), await read('hashes'), await wanted.read('hashes')];
  const byId = new Map<string, number>();
  for (const [row, id] of ids.entries()) byId.set(id, row);
  return (await wanted.read('ids')).map((id, wantedRow) => {
    const row = byId.get(id) ?? -1;
    return hashes[row] === wantedHashes[wantedRow] ? row : -1;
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
  return applies.includes(1)
    ? { ...criterion, applies, scores, flipped: flipsOf(scores, applies) }
    : undefined;
}
