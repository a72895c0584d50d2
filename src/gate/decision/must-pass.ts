import type { Reason } from '../../core/decision.ts';
import { type LedgerCase, type LedgerSuite, Mark } from '../../core/ledger.ts';
import { count, listOf } from '../../core/words.ts';
import { flagReasons, flagsOf } from './flags.ts';
import type { GateInput } from './gate-input.ts';
import type { Inquiry } from './inquiry.ts';
import { markOf } from './marks.ts';
import { idsOf, oncePerCase } from './wording.ts';

export function mustPassToday({ mustPass, knownFailing }: LedgerCase, today: string): boolean {
  return mustPass === true && !(knownFailing && today <= knownFailing.expires);
}

export function mustPassReasons(inquiry: Inquiry): Reason[] {
  const { today } = inquiry.input;
  return inquiry.groups.flatMap((group) => {
    // A critical criterion already allows no failure, on any case.
    if (group.criterion.advisory || group.criterion.role === 'critical') return [];
    const held = { ...group, cases: group.cases.filter((testCase) => mustPassToday(testCase, today)) };
    return flagReasons(inquiry.input, 'must-pass', held, flagsOf(inquiry, held));
  });
}

export function knownFailingWarnings({ input, suites }: Inquiry): Reason[] {
  return suites.flatMap((suite) => {
    const known = suite.cases.filter(({ knownFailing }) => knownFailing);
    const warn = (among: LedgerCase[], news: string, remedy: string): Reason[] => {
      if (among.length === 0) return [];
      const cases = oncePerCase(among.map(({ id }) => ({ id, sample: 0 })));
      const terms = new Set(
        among.map(({ knownFailing }) => `${knownFailing?.owner} until ${knownFailing?.expires}`),
      );
      const message = `${count(cases.length, 'case')} of ${suite.name} marked knownFailing ${news}: ${idsOf(cases)} (owned by ${listOf([...terms].sort(), 3)}).`;
      return [{ kind: 'known-failing', effect: 'warning', message, remedy, suite: suite.name, cases }];
    };
    const fixed = known.filter((testCase) => passesThroughout(input, suite, testCase));
    const failing = known.filter((testCase) => !passesThroughout(input, suite, testCase));
    return [
      ...warn(fixed, 'now passed', 'Remove knownFailing from the case, so that it stays fixed.'),
      ...warn(failing, 'still did not pass', 'Fix the target: mustPass applies again after that date.'),
    ];
  });
}

function passesThroughout(
  { repeats }: GateInput,
  suite: LedgerSuite,
  { criteria, candidate }: LedgerCase,
): boolean {
  const screening = Array.from({ length: repeats }, (_, sample) => candidate[sample]);
  return criteria.every(
    (position) =>
      suite.criteria[position]?.advisory ||
      screening.every((sample) => markOf(sample, position) === Mark.pass),
  );
}
