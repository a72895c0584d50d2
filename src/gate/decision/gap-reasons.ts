import type { Exhibit, Reason } from '../../core/decision.ts';
import type { LedgerSuite } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { count, listOf } from '../../core/words.ts';
import type { GateInput } from './gate-input.ts';
import type { Gap, Inquiry } from './inquiry.ts';
import { commandsFor, idsOf, oncePerCase } from './wording.ts';

/** Nothing unknown passes: for each suite, one reason for each side's errors and one for work not done. */
export function gapReasons({ input, suites, gaps }: Inquiry): Reason[] {
  return suites.flatMap((suite) => {
    const own = gaps.filter((gap) => gap.suite === suite);
    return [
      ...errors(input, suite, 'candidate', own),
      ...errors(input, suite, 'baseline', own),
      ...unfinished(input, suite, own),
    ];
  });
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
  const { show, overrule, again } = commandsFor(input.run, cases, only);
  const settle =
    ungraded > 0 && side === 'candidate'
      ? ` A person can settle a verdict instead: ${overrule}, ${again}.`
      : '';
  return [
    {
      kind: 'errors',
      effect: 'inconclusive',
      message: `${count(positions.length, 'error')} in ${suite.name} under ${listOf(names)}: ${causes.filter(Boolean).join(', and ')} (${idsOf(cases)}).`,
      remedy: `Read the error with ${show}, fix its cause and retry with \`countersign ${input.mode} --resume\`.${settle}`,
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
      remedy: `Finish it with \`countersign ${input.mode} --resume\`, under a higher cap if one stopped it.`,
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
