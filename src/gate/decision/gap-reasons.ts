import type { Exhibit, Reason } from '../../core/decision.ts';
import { type LedgerSuite, Mark } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { count, listOf } from '../../core/words.ts';
import type { Comparison } from './comparisons.ts';
import type { GateInput } from './gate-input.ts';
import type { Gap, Inquiry } from './inquiry.ts';
import { markOf } from './marks.ts';
import { commandsFor, idsOf, oncePerCase } from './wording.ts';

/** Nothing unknown passes: for each suite, one reason for each side's errors and one for work not done. */
export function gapReasons({ input, suites, gaps }: Inquiry, comparisons: Comparison[]): Reason[] {
  return suites.flatMap((suite) => {
    const inSuite = gaps.filter((gap) => gap.suite === suite);
    const harmless = new Set(harmlessCrashes(input, suite, inSuite, comparisons));
    const own = inSuite.filter((gap) => !harmless.has(gap));
    return [
      ...baselineCrashes(input, suite, [...harmless]),
      ...errors(input, suite, 'candidate', own),
      ...errors(input, suite, 'baseline', own),
      ...unfinished(input, suite, own),
    ];
  });
}

/**
 * A crash of the other side counts as its pass, so it hides no loss unless the candidate failed there. Were it always
 * held against the run, the change that mends a crash could never pass.
 */
function harmlessCrashes(
  input: GateInput,
  suite: LedgerSuite,
  gaps: Gap[],
  comparisons: Comparison[],
): Gap[] {
  if (!suite.cases.some(({ baseline }) => baseline[0]?.digest && !baseline[0].marks.includes(Mark.crash)))
    return [];
  const suspects = new Set(comparisons.flatMap((comparison) => comparison.suspects));
  return gaps.filter(
    ({ testCase, side, sample, errors, outstanding }) =>
      side === 'baseline' &&
      sample < input.repeats &&
      !outstanding &&
      !suspects.has(testCase) &&
      errors.every((position) => markOf(testCase.baseline[sample], position) === Mark.crash),
  );
}

function baselineCrashes(input: GateInput, suite: LedgerSuite, gaps: Gap[]): Reason[] {
  if (gaps.length === 0) return [];
  const cases = exhibitsOf(gaps);
  return [
    {
      kind: 'baseline-crashed',
      effect: 'warning',
      message: `The baseline crashed on ${count(cases.length, 'case')} of ${suite.name} (${idsOf(cases)}), which counted as its passing them.`,
      remedy: `Read the error with ${commandsFor(input, suite, cases).show}.`,
      suite: suite.name,
      cases,
    },
  ];
}

function errors(input: GateInput, suite: LedgerSuite, side: Side, all: Gap[]): Reason[] {
  const gaps = all.filter((gap) => gap.side === side && gap.errors.length > 0);
  if (gaps.length === 0) return [];
  const cases = exhibitsOf(gaps);
  const positions = gaps.flatMap((gap) => gap.errors);
  const names = suite.criteria.filter((_, position) => positions.includes(position)).map(({ name }) => name);
  const ungraded = gaps.filter(({ testCase, sample }) => testCase[side][sample]?.digest).length;
  const unplayed = gaps.filter(({ testCase, sample }) => {
    const taken = testCase[side][sample];
    return !taken?.digest && taken?.simulation?.ending === 'simulator-failed';
  }).length;
  const unanswered = gaps.length - ungraded - unplayed;
  const causes = [
    unanswered > 0 && `the ${side} gave no answer ${count(unanswered, 'time')}`,
    unplayed > 0 && `the simulated patient failed ${count(unplayed, 'time')}`,
    ungraded > 0 && `${count(ungraded, 'reply', 'replies')} of the ${side} could not be graded`,
  ];
  const only = names.length === 1 ? names[0] : undefined;
  const { show, overrule, waive, again } = commandsFor(input, suite, cases, only);
  const crashed = gaps.some(({ testCase, sample }) => testCase[side][sample]?.marks.includes(Mark.crash));
  const settle =
    side === 'candidate'
      ? ungraded > 0 && ` A person can settle a verdict instead: ${overrule}, ${again}.`
      : crashed && ` Where both sides fail a case, a person can accept that: ${waive}, ${again}.`;
  return [
    {
      kind: 'errors',
      effect: 'inconclusive',
      message: `${count(positions.length, 'error')} in ${suite.name} under ${listOf(names)}: ${causes.filter(Boolean).join(', and ')} (${idsOf(cases)}).`,
      remedy: `Read the error with ${show}, fix its cause and retry with \`${input.resume}\`.${settle || ''}`,
      suite: suite.name,
      ...(only && { criterion: only }),
      cases,
    },
  ];
}

function unfinished(input: GateInput, suite: LedgerSuite, all: Gap[]): Reason[] {
  const gaps = all.filter((gap) => gap.outstanding);
  if (gaps.length === 0) return [];
  const cases = exhibitsOf(gaps);
  const screening = gaps.some((gap) => gap.sample < input.repeats && !gap.rejudge);
  return [
    {
      kind: 'unfinished',
      effect: 'inconclusive',
      message: `${screening ? 'Screening' : 'Confirmation'} of ${suite.name} is not finished: ${count(gaps.length, 'sample')} of ${count(cases.length, 'case')} still to take or grade (${idsOf(cases)}).`,
      remedy: `Do the rest with \`${input.resume}\`, under a higher cap if one stopped it.`,
      suite: suite.name,
      cases,
    },
  ];
}

function exhibitsOf(gaps: Gap[]): Exhibit[] {
  return oncePerCase(
    gaps.map(({ testCase, side, sample }) => ({
      id: testCase.id,
      sample: side === 'candidate' ? sample : 0,
    })),
  );
}
