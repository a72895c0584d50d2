import type { Reason } from '../../core/decision.ts';
import { type LedgerSuite, Mark } from '../../core/ledger.ts';
import type { Round, Side, Work } from '../../core/result.ts';
import { count } from '../../core/words.ts';
import type { GateInput } from './gate-input.ts';
import { Inquiry, type Slot } from './inquiry.ts';
import { commandsFor, oncePerCase } from './wording.ts';

/** Calls for every planned result: each case under each of its criteria, gating or not. */
export function screen(inquiry: Inquiry): void {
  for (const slot of screeningSlots(inquiry)) inquiry.needWhole(slot);
}

/** The work that `screen` would call for. As a list, it would be the high point of a large run's memory. */
export function screeningRound(input: GateInput): Round {
  function* work(): Generator<Work> {
    const inquiry = new Inquiry(input);
    for (const slot of screeningSlots(inquiry)) {
      inquiry.needWhole(slot);
      if (inquiry.gaps.length > 0) yield* inquiry.takeWork();
    }
  }
  let length = 0;
  for (const _ of work()) length++;
  return { length, [Symbol.iterator]: work };
}

function* screeningSlots({ input: { comparison, repeats }, suites }: Inquiry): Generator<Slot> {
  const isCalled = comparison === 'live' || comparison === 'recorded';
  for (const suite of suites) {
    const sides: Side[] = isCalled && !suite.uncompared ? ['candidate', 'baseline'] : ['candidate'];
    for (const testCase of suite.cases) {
      for (let sample = 0; sample < repeats; sample++) {
        for (const side of sides) yield { suite, testCase, side, sample };
      }
    }
  }
}

/** Screening that is all there, yet shows nothing about the candidate. */
export function screeningReasons(inquiry: Inquiry): Reason[] {
  return inquiry.suites.flatMap((suite) => [...crashedThroughout(inquiry, suite), ...cached(inquiry, suite)]);
}

function crashedThroughout({ input }: Inquiry, suite: LedgerSuite): Reason[] {
  const crashed = suite.cases.every(({ candidate, criteria }) => {
    if (criteria.length === 0) return true;
    const screening = candidate.slice(0, input.repeats);
    return (
      screening.some((sample) => sample?.marks.includes(Mark.crash)) &&
      !screening.some((sample) => sample?.digest)
    );
  });
  const graded = crashed ? suite.cases.filter(({ criteria }) => criteria.length > 0) : [];
  if (graded.length === 0) return [];
  const cases = oncePerCase(graded.map(({ id }) => ({ id, sample: 0 })));
  return [
    {
      kind: 'crashed',
      effect: 'inconclusive',
      message: `The target crashed on every case of ${suite.name} (${count(cases.length, 'case')}), so no reply was graded.`,
      remedy: `Read the error with ${commandsFor(input, suite, cases).show} and fix the target.`,
      suite: suite.name,
      cases,
    },
  ];
}

function cached({ input }: Inquiry, suite: LedgerSuite): Reason[] {
  if (input.mode !== 'gate') return [];
  const cases = oncePerCase(
    suite.cases.flatMap(({ id, candidate }) => {
      const sample = candidate.findIndex((taken) => taken?.origin === 'cached');
      return sample < 0 ? [] : [{ id, sample }];
    }),
  );
  if (cases.length === 0) return [];
  return [
    {
      kind: 'cached',
      effect: 'inconclusive',
      message: `The replies to ${count(cases.length, 'case')} of ${suite.name} came from the cache, and a replay is not evidence for a release.`,
      remedy: `Take fresh replies with \`${input.resume}\`.`,
      suite: suite.name,
      cases,
    },
  ];
}
