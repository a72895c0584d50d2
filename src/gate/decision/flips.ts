import { type LedgerCase, Mark } from '../../core/ledger.ts';
import { type GateInput, STORED_REPEATS, takesFreshSamples } from './gate-input.ts';
import type { Column } from './groups.ts';
import { isFailure, markAt, markOf } from './marks.ts';

/** How a case moved in screening. `perhaps`: it moved that way if its errors and missing results are passes. */
export type Flip = 'same' | 'worse' | 'better' | 'perhaps-worse' | 'perhaps-better';

/** The cases that have a baseline: all of them, unless it is a stored one. */
export function comparedCases({ comparison }: GateInput, { suite, cases, position }: Column): LedgerCase[] {
  if (comparison !== 'stored') return comparison === 'none' || suite.uncompared ? [] : cases;
  return cases.filter((testCase) => isStored(testCase, 0, position));
}

/** Whether screening is all there is to compare: a replay has no further samples, even in a stored baseline. */
export function comparesReplays(input: GateInput): boolean {
  if (input.comparison === 'recorded' || !takesFreshSamples(input)) return true;
  const lacksRepeats = (testCase: LedgerCase) =>
    testCase.criteria.some(
      (position) => isStored(testCase, 0, position) && !isStored(testCase, STORED_REPEATS, position),
    );
  return input.comparison === 'stored' && input.suites.some(({ cases }) => cases.some(lacksRepeats));
}

function isStored({ baseline }: LedgerCase, sample: number, position: number): boolean {
  const mark = markOf(baseline[sample], position);
  return mark === Mark.pass || mark === Mark.fail;
}

export function flipOf({ comparison, repeats }: GateInput, testCase: LedgerCase, position: number): Flip {
  // One stored or replayed result against the mean of several live ones would flip unevenly.
  const pairs = comparison === 'live' ? repeats : 1;
  let loss = 0;
  let baselineGaps = 0;
  let candidateGaps = 0;
  for (let sample = 0; sample < pairs; sample++) {
    const before = markAt(testCase, 'baseline', sample, position);
    const after = markAt(testCase, 'candidate', sample, position);
    if (isFailure(after)) loss++;
    else if (after !== Mark.pass) candidateGaps++;
    if (before === Mark.fail) loss--;
    else if (before !== Mark.pass) baselineGaps++;
  }
  if (loss > baselineGaps) return 'worse';
  if (loss > 0) return 'perhaps-worse';
  if (loss + candidateGaps < 0) return 'better';
  return loss < baselineGaps ? 'perhaps-better' : 'same';
}

/** A baseline result that is missing counts as a pass, so that its case can still be a suspect. */
export function isSuspect(flip: Flip): boolean {
  return flip === 'worse' || flip === 'perhaps-worse';
}
