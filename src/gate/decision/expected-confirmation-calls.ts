import { isCompared } from './comparisons.ts';
import type { GateInput } from './gate-input.ts';
import { columnsOf } from './groups.ts';

/** Extra calls for each compared case and criterion of an unchanged system, from the benchmark in bench/gate. */
const CALLS = { strict: 0.5, tolerant: 0.25, stored: 0.2 };

/**
 * A rule of thumb for a healthy system of which a tenth of the cases are flaky, under a noisy judge. A steady system
 * needs none, and a real regression or a cell that screens under its floor needs more.
 */
export function expectedConfirmationCalls({
  comparison,
  suites,
}: Pick<GateInput, 'comparison' | 'suites'>): number {
  if (comparison !== 'live' && comparison !== 'stored') return 0;
  let calls = 0;
  for (const { criterion, cases } of suites.flatMap((suite) => columnsOf(suite))) {
    if (!isCompared(criterion)) continue;
    const mode = criterion.regression === 'strict' ? 'strict' : 'tolerant';
    calls += cases.length * CALLS[comparison === 'stored' ? 'stored' : mode];
  }
  return Math.ceil(calls);
}
