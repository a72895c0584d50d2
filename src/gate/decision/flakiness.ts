import { compareText } from '../../core/collections.ts';
import { type LedgerCase, type LedgerSuite, Mark } from '../../core/ledger.ts';
import type { Work } from '../../core/result.ts';
import { type Interval, wilson } from '../../stats/intervals.ts';
import { countMarks, isFailure, markOf } from './marks.ts';

export const FIRST_RUNS = 5;
const EXTENDED_RUNS = 20;
const REJUDGINGS = 5;
/** The rarer outcome makes a case flaky from this many times. */
const FLAKY_FROM = 3;

/** From the worst. `none-seen` is no proof that a case is stable; `unknown` has too few verdicts to say. */
const STATUSES = ['always-fails', 'flaky', 'occasional', 'unknown', 'none-seen'] as const;

/** One case under one criterion, with the 95% interval of its own pass rate. */
export interface CaseFlakiness extends Interval {
  suite: string;
  case: string;
  category: string;
  criterion: string;
  pass: number;
  fail: number;
  /** Includes runs not yet taken. */
  error: number;
  status: (typeof STATUSES)[number];
  /**
   * For mixed results. `judge`: one transcript got different verdicts (the target may vary as well).
   * `target`: the replies differ, and the verdict on a reply does not.
   */
  noise?: 'target' | 'judge' | 'unknown';
}

/** Five runs of each case, twenty of a case with mixed results, then its odd transcript judged five times more. */
export function flakinessWork(suites: LedgerSuite[]): Work[] {
  return suites.flatMap((suite) =>
    suite.cases.flatMap((testCase) => {
      const studies = testCase.criteria.map((position) => studyOf(suite, testCase, position));
      const runs = Math.max(0, ...studies.map(({ marks }) => marks.length));
      return Array.from({ length: runs }, (_, sample): Work => {
        const criteria = studies
          .filter(({ marks }) => marks[sample] === Mark.none)
          .map(({ position }) => position);
        const rejudge = studies
          .filter(({ probe }) => probe?.sample === sample && probe.judgings.length < REJUDGINGS)
          .map(({ position }) => ({ criterion: position, times: REJUDGINGS }));
        const key = { side: 'candidate' as const, suite: suite.name, caseId: testCase.id, sample };
        return { ...key, criteria, ...(rejudge.length > 0 && { rejudge }) };
      }).filter(({ criteria, rejudge }) => criteria.length > 0 || rejudge);
    }),
  );
}

/** Every case under each of its criteria, the worst first. */
export function flakinessOf(suites: LedgerSuite[]): CaseFlakiness[] {
  return suites
    .flatMap((suite) =>
      suite.cases.flatMap((testCase) =>
        testCase.criteria.map((position) => rowOf(suite, testCase, position)),
      ),
    )
    .sort(
      (a, b) =>
        STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
        b.fail - a.fail ||
        compareText(a.suite, b.suite) ||
        compareText(a.case, b.case),
    );
}

interface Study {
  position: number;
  /** One for each run that the procedure calls for. */
  marks: Mark[];
  /** The transcript to judge again: one with the rarer verdict, since that is where a judge would have slipped. */
  probe?: { sample: number; judgings: string };
}

function studyOf(suite: LedgerSuite, { candidate }: LedgerCase, position: number): Study {
  const marksOf = (length: number) =>
    Array.from({ length }, (_, sample) => markOf(candidate[sample], position));
  const first = marksOf(FIRST_RUNS);
  if (!first.includes(Mark.pass) || !first.some(isFailure)) return { position, marks: first };

  const marks = marksOf(EXTENDED_RUNS);
  const judged = suite.criteria[position]?.kind === 'judge' && marks.includes(Mark.fail);
  if (!judged || marks.includes(Mark.none)) return { position, marks };
  const text = marks.join('');
  const sample = marks.indexOf(
    countMarks(text, Mark.fail) <= countMarks(text, Mark.pass) ? Mark.fail : Mark.pass,
  );
  return { position, marks, probe: { sample, judgings: candidate[sample]?.rejudged?.[position] ?? '' } };
}

function rowOf(suite: LedgerSuite, testCase: LedgerCase, position: number): CaseFlakiness {
  const study = studyOf(suite, testCase, position);
  const pass = study.marks.filter((mark) => mark === Mark.pass).length;
  const fail = study.marks.filter(isFailure).length;
  const error = study.marks.length - pass - fail;
  return {
    suite: suite.name,
    case: testCase.id,
    category: testCase.category,
    criterion: suite.criteria[position]?.name ?? '',
    pass,
    fail,
    error,
    ...(pass + fail > 0 ? wilson(pass, pass + fail) : { lower: 0, upper: 1 }),
    status: statusOf(pass, fail, error),
    ...(pass > 0 && fail > 0 && { noise: noiseOf(testCase, study) }),
  };
}

function statusOf(pass: number, fail: number, error: number): CaseFlakiness['status'] {
  if (pass > 0 && fail > 0) return Math.min(pass, fail) >= FLAKY_FROM ? 'flaky' : 'occasional';
  if (error > 0) return 'unknown';
  return fail > 0 ? 'always-fails' : 'none-seen';
}

function noiseOf({ candidate }: LedgerCase, { marks, probe }: Study): CaseFlakiness['noise'] {
  if (!probe) return marks.includes(Mark.none) ? 'unknown' : 'target';
  const digestsOf = (wanted: Mark) =>
    marks.flatMap((mark, sample) => (mark === wanted ? (candidate[sample]?.digest ?? []) : []));
  const failed = digestsOf(Mark.fail);
  if (digestsOf(Mark.pass).some((digest) => failed.includes(digest))) return 'judge';
  const [verdict, opposite] =
    marks[probe.sample] === Mark.fail ? [Mark.fail, Mark.pass] : [Mark.pass, Mark.fail];
  if (probe.judgings.includes(opposite)) return 'judge';
  return countMarks(probe.judgings, verdict) >= REJUDGINGS ? 'target' : 'unknown';
}
