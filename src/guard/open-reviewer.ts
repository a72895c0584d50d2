import type { GraderSetting } from '../grading/method.ts';
import type { Reviewer } from './guard.ts';
import { closeCriteria, type GuardCriterion, openCriteria } from './open-criteria.ts';
import { reviewDraft } from './review-draft.ts';
import { withinDeadline } from './within-deadline.ts';

export async function openReviewer(
  { rubrics, timeout }: { rubrics: string[]; timeout: number },
  setting: GraderSetting,
): Promise<Reviewer & { criteria: GuardCriterion[] }> {
  const criteria = await openCriteria(rubrics, setting);
  return {
    criteria,
    review: (conversation, draft) =>
      withinDeadline(timeout, conversation.signal, (signal) =>
        reviewDraft(criteria, conversation, draft, signal),
      ),
    close: () => closeCriteria(criteria),
  };
}
