import type { Reason } from '../../core/decision.ts';
import { count } from '../../core/words.ts';
import type { Inquiry } from './inquiry.ts';
import { markOf } from './marks.ts';
import { asJudged } from './rulings.ts';
import { commandsFor, idsOf, nameOf, oncePerCase, placeOf } from './wording.ts';

/** Shows every verdict that a person changed, here or in the earlier run of a standing failure. */
export function overrulingWarnings({ input, groups, rulings }: Inquiry): Reason[] {
  if (input.approvals.overrulings.length === 0) return [];
  const lifted = input.standing.filter(
    ({ caseHash, criterionHash, digest }) => rulings.outcome(caseHash, criterionHash, digest) === 'pass',
  );
  return groups.flatMap((group): Reason[] => {
    const { position, criterion } = group;
    const changed = group.cases.flatMap((testCase) => {
      const judged = asJudged(testCase);
      if (judged === testCase) return [];
      const firstChange = (side: 'candidate' | 'baseline') =>
        testCase[side].findIndex(
          (sample, index) => markOf(sample, position) !== markOf(judged[side][index], position),
        );
      const { id, hash } = testCase;
      const sample = firstChange('candidate');
      if (sample >= 0 || firstChange('baseline') >= 0) return [{ id, sample: Math.max(0, sample) }];
      return lifted
        .filter(({ caseHash, criterionHash }) => caseHash === hash && criterionHash === criterion.hash)
        .map((failure) => ({ id, sample: failure.sample, run: failure.run }));
    });
    if (changed.length === 0) return [];
    const cases = oncePerCase(changed);
    return [
      {
        kind: 'overruled',
        effect: 'warning',
        message: `A person overruled ${nameOf(group)} on ${count(cases.length, 'case')} (${idsOf(cases)}).`,
        remedy: `Check the ruling in countersign.lock against ${commandsFor(input, group.suite, cases).show}. A later ruling replaces it.`,
        ...placeOf(group),
        cases,
      },
    ];
  });
}
