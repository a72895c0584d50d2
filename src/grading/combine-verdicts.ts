import type { Verdict } from '../core/result.ts';
import { addUsage } from '../core/transcript.ts';

/** One verdict from those on each turn: the first failure, else the first error, else the last pass. */
export function combineVerdicts(verdicts: Verdict[]): Verdict {
  const outcomes = verdicts.map(({ outcome }) => outcome);
  const turn = outcomes.indexOf(outcomes.includes('fail') ? 'fail' : 'error');
  const deciding = verdicts.at(turn);
  if (!deciding) return { outcome: 'error', critique: 'The transcript has no reply to grade.' };

  const combined = turn < 0 ? deciding : { ...deciding, turn };
  if (verdicts.length === 1) return combined;
  const usages = verdicts.flatMap(({ usage }) => usage ?? []);
  const values = verdicts.flatMap(({ value }) => value ?? []);
  return {
    ...combined,
    ...(usages.length > 0 && { usage: usages.reduce(addUsage) }),
    ...(values.length > 0 && { value: values.reduce((sum, value) => sum + value) / values.length }),
  };
}
