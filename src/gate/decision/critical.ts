import { groupBy } from '../../core/collections.ts';
import type { Reason } from '../../core/decision.ts';
import type { StandingFailure } from '../../core/result.ts';
import { type Flag, flagReasons, flagsOf } from './flags.ts';
import type { Group } from './groups.ts';
import type { Inquiry } from './inquiry.ts';

export function criticalReasons(inquiry: Inquiry): Reason[] {
  const standing = groupBy(inquiry.input.standing, ({ caseHash }) => caseHash);
  return criticalGroups(inquiry).flatMap((group) => {
    needEveryTranscriptGraded(inquiry, group);
    const flags = [...flagsOf(inquiry, group), ...standingFlags(inquiry, group, standing)];
    return flagReasons(inquiry.input, 'critical', group, flags);
  });
}

export function confirmedFailures(inquiry: Inquiry): StandingFailure[] {
  const { run } = inquiry.input;
  return criticalGroups(inquiry).flatMap((group) =>
    flagsOf(inquiry, group).flatMap(({ testCase: { id, hash, candidate }, sample, status }) => {
      const digest = candidate[sample]?.digest;
      if (status !== 'confirmed' || !digest) return [];
      const { suite, criterion } = group;
      return [
        { suite: suite.name, caseId: id, caseHash: hash, criterionHash: criterion.hash, digest, run, sample },
      ];
    }),
  );
}

function criticalGroups({ groups }: Inquiry): Group[] {
  return groups.filter(({ criterion }) => criterion.role === 'critical');
}

function needEveryTranscriptGraded(inquiry: Inquiry, { suite, cases, position }: Group): void {
  for (const testCase of cases) {
    for (let sample = inquiry.input.repeats; sample < testCase.candidate.length; sample++) {
      if (testCase.candidate[sample]?.digest)
        inquiry.needVerdict({ suite, testCase, side: 'candidate', sample }, position);
    }
  }
}

function standingFlags(
  { input, rulings }: Inquiry,
  { suite, criterion, cases }: Group,
  byCase: Map<string, StandingFailure[]>,
): Flag[] {
  if (byCase.size === 0) return [];
  const stands = ({ suite: name, caseHash, criterionHash, digest, run }: StandingFailure) =>
    name === suite.name &&
    criterionHash === criterion.hash &&
    run !== input.run &&
    rulings.outcome(caseHash, criterionHash, digest) !== 'pass';
  return cases.flatMap((testCase) =>
    (byCase.get(testCase.hash) ?? [])
      .filter(stands)
      .map(({ run, sample }): Flag => ({ testCase, sample, run, status: 'confirmed' })),
  );
}
