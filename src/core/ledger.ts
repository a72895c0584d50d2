import type { Case } from './case.ts';
import type { Budgets, PlannedCriterion } from './criterion.ts';
import type { Result, Side } from './result.ts';
import { latencyOf, type Origin, transcriptDigest, type Usage, usageOf } from './transcript.ts';

/** One letter for a verdict. A crash is the target's; `none` was not graded. */
export const Mark = { pass: 'p', fail: 'f', crash: 'x', error: 'e', none: '-' } as const;
export type Mark = (typeof Mark)[keyof typeof Mark];

/** A result without its text: all that a decision needs, and small enough to hold for every case. */
export interface Sample {
  /** One `Mark` for each of the suite's criteria, in order. */
  marks: string;
  /** By criterion position, one `Mark` for each further judging of the same transcript. */
  rejudged?: Record<number, string>;
  /** These four are absent where the target gave no answer, or did not report them. */
  digest?: string;
  origin?: Origin;
  latencyMs?: number;
  usage?: Usage;
}

export interface LedgerCase
  extends Pick<Case, 'id' | 'hash' | 'mustPass' | 'knownFailing' | 'segments'>,
    /** Samples by number, screening first. A hole is a sample not yet taken. */
    Record<Side, (Sample | undefined)[]> {
  category: string;
  /** Positions of the criteria that apply to this case. */
  criteria: readonly number[];
}

export interface LedgerSuite {
  name: string;
  criteria: PlannedCriterion[];
  budgets: Budgets;
  /** Every planned case, taken or not: the denominator of every rate. */
  cases: LedgerCase[];
}

export function sampleOf({ answer, verdicts }: Result): Sample {
  const markOf = answer.status === 'crashed' ? { ...Mark, fail: Mark.crash } : Mark;
  const sample: Sample = { marks: verdicts.map((verdict) => markOf[verdict?.outcome ?? 'none']).join('') };
  verdicts.forEach((verdict, position) => {
    if (!verdict?.rejudged) return;
    sample.rejudged ??= {};
    sample.rejudged[position] = verdict.rejudged.map(({ outcome }) => Mark[outcome]).join('');
  });
  if (answer.status !== 'answered') return sample;

  const { turns, origin } = answer.transcript;
  sample.digest = transcriptDigest(answer.transcript);
  sample.origin = origin;
  sample.latencyMs = latencyOf(turns);
  sample.usage = usageOf(turns);
  return sample;
}
