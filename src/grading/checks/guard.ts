import { guardStepsOf } from '../../core/transcript.ts';
import { count, listOf } from '../../core/words.ts';
import type { Check, Option } from './check.ts';

export function guardCheck({ fallback, firstDraft }: Option<'guard'>): Check {
  return {
    test({ view }) {
      const steps = guardStepsOf(view.graded);
      if (view.graded.some((turn) => guardStepsOf([turn]).length === 0)) {
        throw new Error('The target reported no guard in its steps.');
      }
      const rejected = steps.flatMap((step) => step.rejected);
      const fellBack = steps.some((step) => step.fallback);
      const first = rejected.length > 0 ? 'rejected' : 'accepted';
      const sent = fellBack ? 'sent its fallback' : 'sent the next';
      return {
        pass: (fallback ?? fellBack) === fellBack && (firstDraft ?? first) === first,
        critique:
          rejected.length > 0 || fellBack
            ? `The guard rejected ${count(rejected.length, 'draft')}, under ${listOf([...new Set(rejected.flat())])}, and ${sent}.`
            : 'The guard accepted the first draft.',
      };
    },
  };
}
