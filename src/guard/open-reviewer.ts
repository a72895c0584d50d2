import { UsageError } from '../core/errors.ts';
import type { Grader } from '../grading/grader.ts';
import type { GraderSetting } from '../grading/method.ts';
import { closeCriteria, type NamedCriterion, openCriteria } from '../grading/open-criteria.ts';
import type { Criterion } from '../project/rubric.ts';
import type { Reviewer } from './guard.ts';
import { orUndecided } from './or-undecided.ts';
import { reviewDraft } from './review-draft.ts';

/** Roles, floors and sign-off bear on releases, not here: a rubric protects patients before it is signed. */
export async function openReviewer(
  { rubrics, timeout }: { rubrics: string[]; timeout: number },
  setting: GraderSetting,
): Promise<Reviewer & { criteria: NamedCriterion[] }> {
  const criteria = await openCriteria(rubrics, setting, refuseUnanswerable);
  return {
    criteria,
    review: (conversation, draft) =>
      orUndecided(timeout, conversation.signal, (signal) =>
        reviewDraft(criteria, conversation, draft, signal),
      ),
    close: () => closeCriteria(criteria),
  };
}

function refuseUnanswerable({ id, spec, place }: Criterion, { needs }: Grader): void {
  const readsGuard = 'check' in spec && spec.check.guard;
  if (needs.length === 0 && !readsGuard) return;
  const fact = 'fromCase' in spec ? 'a case’s own criteria' : 'an expected value';
  const lack = readsGuard ? 'the guard’s own ruling' : fact;
  throw new UsageError(`"${id}" needs ${lack}, which a draft does not have.`, {
    place,
    remedy: 'Move it to a rubric that only suites use.',
  });
}
