import type { GuardSummary, Share } from '../../core/decision.ts';
import { GuardFlag, type LedgerSuite } from '../../core/ledger.ts';
import { wilson } from '../../stats/intervals.ts';

/** Undefined where no screening sample of the candidate reported a guard. */
export function guardSummary({ cases }: LedgerSuite, repeats: number): GuardSummary | undefined {
  const guarded: number[][] = [];
  for (const { candidate } of cases) {
    if (!candidate.some((sample) => sample?.guard !== undefined)) continue;
    const flags = candidate.slice(0, repeats).flatMap((sample) => sample?.guard ?? []);
    if (flags.length > 0) guarded.push(flags);
  }
  if (guarded.length === 0) return undefined;
  const samples = guarded.flat();
  const shareOf = (flag: number): Share => {
    const count = samples.filter((flags) => flags & flag).length;
    const rate = count / samples.length;
    // Repeats of one case are not independent, so the interval rests on the number of cases.
    return { count, rate, ...wilson(rate * guarded.length, guarded.length) };
  };
  return {
    samples: samples.length,
    firstDraftRejected: shareOf(GuardFlag.rejected),
    fallback: shareOf(GuardFlag.fallback),
    undecided: shareOf(GuardFlag.undecided),
  };
}
