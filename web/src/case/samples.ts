import type { Outcome } from '../../../src/core/result.ts';
import type { CaseSample } from '../../../src/server/api/types.ts';

export type GradedCriterion = CaseSample['verdicts'][number];

export const GRAVITY: Record<Outcome, number> = { fail: 2, error: 1, pass: 0 };

/** A person's ruling stands over the grader's. */
export function outcomeOf({ verdict, overruling }: GradedCriterion): Outcome {
  return overruling?.outcome ?? verdict.outcome;
}

export function sampleOutcome({ answer, verdicts }: CaseSample): Outcome {
  const outcomes = verdicts.map(outcomeOf);
  if (answer.status === 'crashed' || outcomes.includes('fail')) return 'fail';
  return answer.status === 'error' || outcomes.includes('error') ? 'error' : 'pass';
}

/** The first of the worst. */
export function worstSample(samples: CaseSample[]): CaseSample | undefined {
  return samples.toSorted((a, b) => GRAVITY[sampleOutcome(b)] - GRAVITY[sampleOutcome(a)])[0];
}
