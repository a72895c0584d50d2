import type { Overruling } from '../../core/approvals.ts';
import { compareText, groupBy } from '../../core/collections.ts';
import { type LedgerCase, type LedgerSuite, Mark, type Sample } from '../../core/ledger.ts';
import { markOf } from './marks.ts';

/** A case with a verdict that a person changed. */
interface RuledCase extends LedgerCase {
  asJudged: LedgerCase;
}

/** The case as it was before any overruling. */
export function asJudged(testCase: LedgerCase | RuledCase): LedgerCase {
  return 'asJudged' in testCase ? testCase.asJudged : testCase;
}

export class Rulings {
  readonly #byCase: Map<string, Overruling[]>;

  constructor(overrulings: readonly Overruling[]) {
    // Between rulings of the same instant, the one that fails the transcript counts.
    const inOrder = overrulings.toSorted(
      (a, b) => Date.parse(a.at) - Date.parse(b.at) || compareText(b.outcome, a.outcome),
    );
    this.#byCase = groupBy(inOrder, ({ caseHash }) => caseHash);
  }

  /** The latest ruling on this very transcript. */
  latest(caseHash: string, criterionHash: string, digest: string | undefined): Overruling | undefined {
    return this.#byCase
      .get(caseHash)
      ?.findLast((ruling) => ruling.criterionHash === criterionHash && ruling.transcript === digest);
  }

  outcome(caseHash: string, criterionHash: string, digest: string | undefined): 'pass' | 'fail' | undefined {
    return this.latest(caseHash, criterionHash, digest)?.outcome;
  }

  /** A copy of the suite in which rulings replace verdicts, on both sides. */
  apply(suite: LedgerSuite): LedgerSuite {
    if (this.#byCase.size === 0) return suite;
    const cases = suite.cases.map((testCase): LedgerCase | RuledCase => {
      if (!this.#byCase.has(testCase.hash)) return testCase;
      const rule = (sample?: Sample) => sample && { ...sample, marks: this.#marks(suite, testCase, sample) };
      const { candidate, baseline } = testCase;
      return {
        ...testCase,
        candidate: candidate.map(rule),
        baseline: baseline.map(rule),
        asJudged: testCase,
      };
    });
    return { ...suite, cases };
  }

  #marks(suite: LedgerSuite, testCase: LedgerCase, sample: Sample): string {
    return suite.criteria
      .map(({ hash }, position) => {
        const mark = markOf(sample, position);
        const outcome = this.outcome(testCase.hash, hash, sample.digest);
        return outcome && mark !== Mark.none ? Mark[outcome] : mark;
      })
      .join('');
  }
}
