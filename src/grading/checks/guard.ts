import { guardStepText } from '../../core/guard-text.ts';
import { guardStepsOf } from '../../core/transcript.ts';
import type { Check, Option } from './check.ts';

export function guardCheck({ fallback, firstDraft }: Option<'guard'>): Check {
  return {
    test({ view: { graded } }) {
      const steps = guardStepsOf(graded);
      if (steps.length === 0) throw new Error('The target reported no guard in its steps.');
      const fellBack = steps.some((step) => step.fallback);
      const first = steps.some(({ rejected }) => rejected.length > 0) ? 'rejected' : 'accepted';
      return {
        pass: (fallback ?? fellBack) === fellBack && (firstDraft ?? first) === first,
        critique: [...new Set(steps.map(guardStepText))].join(' '),
      };
    },
  };
}
