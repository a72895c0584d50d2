import { compareText, groupBy } from '../../core/collections.ts';
import type { PlannedCriterion } from '../../core/criterion.ts';
import type { LedgerCase, LedgerSuite } from '../../core/ledger.ts';

/** The cases of one suite that face one criterion. */
export interface Column {
  suite: LedgerSuite;
  criterion: PlannedCriterion;
  position: number;
  cases: LedgerCase[];
}

/** The cases of one cell. */
export interface Group extends Column {
  category: string;
}

export function columnsOf(suite: LedgerSuite, among = suite.cases): Column[] {
  // Cases share their lists of criteria, so there are few to ask.
  const lists = new Set<readonly number[]>();
  for (const { criteria } of among) lists.add(criteria);
  return suite.criteria.flatMap((criterion, position) => {
    const appliesToAll = [...lists].every((criteria) => criteria.includes(position));
    const cases = appliesToAll ? among : among.filter((testCase) => testCase.criteria.includes(position));
    return cases.length > 0 ? [{ suite, criterion, position, cases }] : [];
  });
}

export function groupsOf(suite: LedgerSuite, categoryOf = ({ category }: LedgerCase) => category): Group[] {
  return [...groupBy(suite.cases, categoryOf)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([category, cases]) => columnsOf(suite, cases).map((column) => ({ ...column, category })));
}
