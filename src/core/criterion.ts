import type { MeasureName } from './measures.ts';

export type Role = 'satisfice' | 'optimize' | 'critical';
export type RegressionMode = 'strict' | 'tolerant' | 'off';

/** How a criterion's verdicts bear on a release. None of this changes how a transcript is graded. */
export interface Rules {
  role: Role;
  /** The pass rate that every category must keep. */
  floor?: number;
  /** The floor must be shown by a one-sided 95% lower bound, not just reached. */
  demonstrate?: boolean;
  /** For the optimizing criterion: the pass rate that the whole suite must reach. */
  threshold?: number;
  regression: RegressionMode;
  /** Its rubric awaits a signature: graded and shown, but it cannot block. */
  advisory: boolean;
}

/** A criterion as one suite of one run uses it. */
export interface PlannedCriterion extends Rules {
  /** Its id, or `rubric/id` where two rubrics of the suite share the id. An edit of a signed one ends in `EDITED`. */
  name: string;
  rubric: string;
  /** The grading hash. It covers the rubric's name and the criterion's id, so it alone identifies stored verdicts. */
  hash: string;
  kind: 'check' | 'judge';
  /** Where its judge is served, unless at the provider's own address. A validation holds only there. */
  servedAt?: string;
  /** It grades the criteria that cases carry, so `align` has no one question to validate. */
  fromCase?: true;
  /** What its verdicts' value is, such as `absolute error`. Absent where it measures nothing. */
  measures?: MeasureName;
  /** The hash of the signature under which it gates. */
  signature?: string;
}

export interface Budgets {
  /** Milliseconds by percentile, as in `{ p95: 2000 }`. */
  latencyMs?: Record<string, number>;
  /** US dollars that the target may spend on the mean case. */
  costPerCase?: number;
}
