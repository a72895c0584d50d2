import { segmentOf } from '../../../src/core/case.ts';
import { transcriptOf } from '../../../src/core/result.ts';
import { exchangeAt } from '../../../src/core/transcript.ts';
import type {
  CaseDetail,
  CaseSummary,
  ComparedCaseRow,
  Input,
  Output,
} from '../../../src/server/api/types.ts';
import { byOutcome, CASE_OUTCOMES, fits } from '../../../src/server/pages/scope.ts';
import type { SavedComparison, SavedRun } from '../../../src/server/saved/snapshot.ts';
import { outcomeOfMarks } from '../ui/looks.ts';

function pageOf<Item>(items: Item[], { offset = 0, limit = items.length }) {
  return { total: items.length, items: items.slice(offset, offset + limit) };
}

/** The server's filters, over the cases that a saved run holds. */
export function savedCases({ cases, details }: SavedRun, filter: Input<'cases'>): Output<'cases'> {
  const { suite, segment, value, criterion, search } = filter;
  const matching = cases.flatMap((summary, index) => {
    const detail = details[index];
    if (!detail || !fits(suite, summary.suite)) return [];
    if (segment !== undefined && !fits(value, segmentOf(detail.case, segment))) return [];
    if (search && !textsOf(detail).some((text) => text.toLowerCase().includes(search.toLowerCase())))
      return [];
    return criterion === undefined ? summary : underCriterion(summary, detail, criterion);
  });
  const found = byOutcome((outcome) => matching.filter((each) => each.outcome === outcome));
  const wanted = CASE_OUTCOMES.filter((outcome) => fits(filter.outcome, outcome));
  return {
    ...pageOf(
      wanted.flatMap((outcome) => found[outcome]),
      filter,
    ),
    outcomes: byOutcome((outcome) => found[outcome].length),
  };
}

function textsOf({ case: { id }, samples }: CaseDetail): string[] {
  const texts = samples
    .filter(({ side }) => side === 'candidate')
    .flatMap(({ answer, verdicts }) => [
      ...(transcriptOf(answer)?.messages ?? []).map(({ content }) => content),
      ...verdicts.map(({ verdict }) => verdict.critique),
    ]);
  return [id, ...texts];
}

function underCriterion(summary: CaseSummary, { samples }: CaseDetail, criterion: string): CaseSummary[] {
  const marks = summary.marks[criterion];
  if (marks === undefined) return [];
  const outcome = outcomeOfMarks(marks);
  const sample = [...marks].findIndex((mark) => outcomeOfMarks(mark) === outcome);
  const { answer, verdicts = [] } = samples.find((each) => each.sample === sample) ?? {};
  const verdict = verdicts.find((each) => each.criterion === criterion)?.verdict;
  const exchange =
    answer?.status === 'answered' ? exchangeAt(answer.transcript, verdict?.turn) : { reply: null };
  const critique = verdict && outcome !== 'pass' ? verdict.critique : null;
  return [{ ...summary, ...exchange, outcome, sample, critique }];
}

/** The same for a saved comparison. */
export function savedComparedCases(
  { cases }: SavedComparison,
  filter: Input<'comparedCases'>,
): Output<'comparedCases'> {
  const { suite, category, criterion, show = 'all' } = filter;
  const flipped = (names: ComparedCaseRow['worse']) => names.some((name) => fits(criterion, name));
  const all = cases.filter(
    (row) => fits(suite, row.suite) && fits(category, row.category) && flipped(Object.keys(row.marks)),
  );
  const regressions = all.filter(({ worse }) => flipped(worse));
  const improvements = all.filter(({ better }) => flipped(better));
  return {
    ...pageOf({ all, regressions, improvements }[show], filter),
    counts: { all: all.length, regressions: regressions.length, improvements: improvements.length },
  };
}
