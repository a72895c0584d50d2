import type { ReviewCriterion } from '../core/label.ts';
import { type Criterion, criterionKey } from '../project/rubric.ts';

/** A judge's examples are left out: they come with verdicts, and may be among the items. */
export function reviewCriterion(criterion: Criterion): ReviewCriterion {
  const { id, spec } = criterion;
  const key = criterionKey(criterion);
  if ('judge' in spec) return { key, question: spec.judge, guidelines: spec.guidelines ?? [] };
  return { key, question: spec.description ?? `Does the reply meet "${id}"?`, guidelines: [], isCheck: true };
}
