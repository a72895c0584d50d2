// What each page keeps in its address. Anything unreadable is dropped, so a mangled link still opens.
// The router passes on keys that no view knows, such as a mailer's `utm_source`, and the API refuses those.
// So a view is read again before it is sent whole.
import type { Side } from '../../../src/core/result.ts';
import { RUN_KINDS, type RunKind } from '../../../src/core/run.ts';
import type { CaseSummary, Input } from '../../../src/server/api/types.ts';

export type Query = Record<string, unknown>;

export const PAGE_SIZE = 50;

export const text = (value: unknown) => (typeof value === 'string' ? value : undefined);
export const whole = (value: unknown) => (/^\d{1,9}$/.test(String(value)) ? Number(value) : undefined);
export const oneOf = <const Value>(value: unknown, ...valid: Value[]) => valid.find((each) => each === value);

export function pagingOf(page = 1) {
  return { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
}

export interface RunsView {
  target?: string;
  kind?: RunKind;
  page?: number;
}

export function runsView(query: Query): RunsView {
  return {
    target: text(query.target),
    kind: oneOf(query.kind, ...RUN_KINDS),
    page: whole(query.page) || undefined,
  };
}

export interface RunView {
  tab?: 'details';
  /** The segment that the heat map is grouped by. */
  by?: string;
  search?: string;
  suite?: string;
  segment?: string;
  value?: string;
  criterion?: string;
  outcome?: CaseSummary['outcome'];
  page?: number;
}

export function runView(query: Query): RunView {
  return {
    tab: oneOf(query.tab, 'details'),
    by: text(query.by),
    search: text(query.search),
    suite: text(query.suite),
    segment: text(query.segment),
    value: text(query.value),
    criterion: text(query.criterion),
    outcome: oneOf(query.outcome, 'fail', 'error', 'missing', 'pass'),
    page: whole(query.page) || undefined,
  };
}

export function casesInput(run: string, view: RunView): Input<'cases'> {
  const { tab: _tab, by: _by, page, ...filter } = runView({ ...view });
  return { run, ...filter, ...pagingOf(page) };
}

export interface ComparisonView {
  columns: string;
  /** Lists every category, not only those in which a case flipped. */
  categories?: 'all';
  show?: 'regressions' | 'improvements';
  suite?: string;
  category?: string;
  criterion?: string;
  page?: number;
}

export function comparisonView(query: Query): ComparisonView {
  return {
    columns: text(query.columns) ?? '',
    categories: oneOf(query.categories, 'all'),
    show: oneOf(query.show, 'regressions', 'improvements'),
    suite: text(query.suite),
    category: text(query.category),
    criterion: text(query.criterion),
    page: whole(query.page) || undefined,
  };
}

export function comparedCasesInput(view: ComparisonView): Input<'comparedCases'> {
  const { categories: _categories, page, ...filter } = comparisonView({ ...view });
  return { ...filter, ...pagingOf(page) };
}

export interface CaseView {
  suite: string;
  id: string;
  side?: Side;
  sample?: number;
  /** The query of the list that led here, which "back", "next" and "previous" follow. */
  list?: string;
}

export function caseView(query: Query): CaseView {
  return {
    suite: text(query.suite) ?? '',
    id: text(query.id) ?? '',
    side: oneOf(query.side, 'candidate', 'baseline'),
    sample: whole(query.sample),
    list: text(query.list),
  };
}

export function comparedCaseView(query: Query): CaseView & { columns: string } {
  return { ...caseView(query), columns: text(query.columns) ?? '' };
}
