import { UsageError } from '../../core/errors.ts';
import type { LedgerCase, LedgerSuite } from '../../core/ledger.ts';
import type { Run } from '../../core/run.ts';
import { screeningMarks } from '../../gate/decision/marks.ts';
import { openStoredRun } from '../../gate/stored-run.ts';
import { valueAtRow } from '../../runs/scorecard/coded.ts';
import { segmentColumn } from '../../runs/scorecard/parts.ts';
import type { Scorecard } from '../../runs/scorecard/read.ts';
import { requireGroupable } from '../../runs/scorecard/segments.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { findRun } from '../../store/runs.ts';
import { searchCases } from '../../store/search.ts';
import type { Store } from '../../store/store.ts';
import type { CaseSummary, Output, Parsed } from '../api/types.ts';
import { excerpt, excerptReader, type ReadExcerpts } from './excerpts.ts';
import { byOutcome, CASE_OUTCOMES, type CaseOutcome, checkScope, fits, outcomeReader } from './scope.ts';

type Query = Parsed<'cases'>;

interface Found {
  suite: LedgerSuite;
  id: string;
  testCase: LedgerCase;
  outcome: CaseOutcome;
}

const EXCERPT_LENGTH = 240;

export async function caseList(workspace: Workspace, query: Query): Promise<Output<'cases'>> {
  const { store } = workspace;
  const { run, scorecards } = await openStoredRun(workspace, await findRun(store, query.run));
  checkScope(run.plan.suites, query);
  const segment = segmentOf(scorecards, query);

  const outcomes = byOutcome(() => 0);
  // Only as many of each outcome as could reach the page.
  const found = byOutcome((): Found[] => []);
  const end = query.offset + query.limit;
  for (const { roster, read, ledger: suite } of scorecards.filter(({ ledger }) =>
    fits(query.suite, ledger.name),
  )) {
    const ids = await read('ids');
    const column = segmentColumn(roster, segment);
    const outcomeOf = outcomeReader(suite.criteria, query.criterion, run.plan.repeats);
    const hasText = await textMatcher(store, run, suite, query.search);
    suite.cases.forEach((testCase, row) => {
      if (!fits(query.category, testCase.category) || !fits(query.value, valueAtRow(column, row))) return;
      const id = ids[row] ?? '';
      const outcome = outcomeOf(testCase);
      if (outcome && hasText(id) && outcomes[outcome]++ < end)
        found[outcome].push({ suite, id, testCase, outcome });
    });
  }

  const wanted = CASE_OUTCOMES.filter((outcome) => fits(query.outcome, outcome));
  const listed = wanted.flatMap((outcome) => found[outcome]);
  const readExcerpts = excerptReader(store, (text) => excerpt(text, EXCERPT_LENGTH, query.search));
  return {
    total: wanted.reduce((sum, outcome) => sum + outcomes[outcome], 0),
    outcomes,
    items: await Promise.all(
      listed.slice(query.offset, end).map((item) => summaryOf(readExcerpts, run, item, query)),
    ),
  };
}

function segmentOf(scorecards: Scorecard[], { segment, value }: Query): string {
  if ((segment === undefined) !== (value === undefined)) {
    throw new UsageError('`segment` and `value` go together.', { remedy: 'Give both, or neither.' });
  }
  return requireGroupable(
    scorecards.map(({ roster }) => roster),
    segment ?? 'category',
  );
}

async function textMatcher(store: Store, run: Run, suite: LedgerSuite, search = '') {
  if (!search) return () => true;
  const ids = await searchCases(store, run.id, suite.name, search);
  const lowerCase = search.toLowerCase();
  return (id: string) => ids.has(id) || id.toLowerCase().includes(lowerCase);
}

async function summaryOf(
  readExcerpts: ReadExcerpts,
  run: Run,
  { suite, id, testCase, outcome }: Found,
  query: Query,
): Promise<CaseSummary> {
  const { repeats } = run.plan;
  const criteria = [...suite.criteria.entries()].filter(([position]) => testCase.criteria.includes(position));
  const positions = criteria
    .filter(([, { name }]) => fits(query.criterion, name))
    .map(([position]) => position);
  const source = { run, side: 'candidate' as const, suite: suite.name, id, testCase, positions, repeats };
  return {
    suite: suite.name,
    id,
    category: testCase.category,
    outcome,
    marks: Object.fromEntries(
      criteria.map(([position, { name }]) => [
        name,
        screeningMarks(testCase, 'candidate', position, repeats),
      ]),
    ),
    ...(await readExcerpts(source)),
  };
}
