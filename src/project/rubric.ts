import type { Rules } from '../core/criterion.ts';
import type { CheckCriterionSpec, JudgeCriterionSpec } from './schema/rubric.ts';

export interface Criterion {
  rubric: string;
  id: string;
  /** The rubric's file and the criterion's line, for messages. */
  place: string;
  /** A judge's `guidelines` start with those of its rubric. */
  spec: JudgeCriterionSpec | CheckCriterionSpec;
  rules: Rules;
}

export interface Rubric {
  name: string;
  /** Relative to the project's directory. */
  path: string;
  source: string;
  criteria: Criterion[];
}
