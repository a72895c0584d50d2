import type { LedgerCase, Sample } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';

/** Where each number lies among a sample's measures. One that is unknown is NaN. */
export const Measure = {
  latencyMs: 0,
  inputTokens: 1,
  cachedTokens: 2,
  outputTokens: 3,
  cost: 4,
  cached: 5,
} as const;
export const MEASURES = Object.keys(Measure).length;

/** `MEASURES` numbers for each screening sample of each case. `cached` is 1 or 0 wherever there was an answer. */
export function measuresOf(cases: LedgerCase[], side: Side, repeats: number): Float64Array {
  const measures = new Float64Array(cases.length * repeats * MEASURES).fill(Number.NaN);
  cases.forEach((testCase, row) => {
    for (let number = 0; number < repeats; number++) {
      const sample = testCase[side][number];
      if (sample?.digest) measures.set(numbersOf(sample), (row * repeats + number) * MEASURES);
    }
  });
  return measures;
}

function numbersOf({ latencyMs, usage, origin }: Sample): number[] {
  const { inputTokens, cachedTokens, outputTokens, cost } = usage ?? {};
  return [latencyMs, inputTokens, cachedTokens, outputTokens, cost, Number(origin === 'cached')].map(
    (value) => value ?? Number.NaN,
  );
}

export function measureAt(measures: Float64Array, sample: number, measure: number): number | undefined {
  const value = measures[sample * MEASURES + measure];
  return Number.isNaN(value) ? undefined : value;
}

/** Stands in for the digest of a sample that was answered. */
const ANSWERED = 'answered';

/** The cases with what a budget needs put back into the candidate's screening samples. */
export function withMeasures(cases: LedgerCase[], measures: Float64Array, repeats: number): LedgerCase[] {
  return cases.map((testCase, row) => ({
    ...testCase,
    candidate: testCase.candidate.map((sample, number) => {
      const at = row * repeats + number;
      const cached = number < repeats ? measureAt(measures, at, Measure.cached) : undefined;
      if (!sample || sample.digest || cached === undefined) return sample;
      return {
        marks: sample.marks,
        digest: ANSWERED,
        origin: cached ? 'cached' : 'live',
        latencyMs: measureAt(measures, at, Measure.latencyMs),
        usage: {
          inputTokens: 0,
          cachedTokens: 0,
          outputTokens: 0,
          cost: measureAt(measures, at, Measure.cost) ?? null,
        },
      };
    }),
  }));
}
