import type { Cell, Rate, SuiteSummary } from '../../core/decision.ts';
import type { LedgerSuite, Sample } from '../../core/ledger.ts';
import { addUsage, NO_USAGE, type Usage } from '../../core/transcript.ts';
import { percentile } from '../../stats/percentile.ts';
import { rateFrom } from './cells.ts';
import { baselineRepeats, type GateInput } from './gate-input.ts';
import { guardSummary } from './guard-summary.ts';
import { measurementOf } from './measurement.ts';
import { summarizeSimulations } from './summarize-simulations.ts';

/** `cells` are the suite's own. */
export function summarize(input: GateInput, suite: LedgerSuite, cells: Cell[]): SuiteSummary {
  const samples = screeningSamples(suite, input.repeats);
  return {
    suite: suite.name,
    cases: suite.cases.length,
    criteria: suite.criteria.flatMap((criterion, position) => {
      const { name, measures } = criterion;
      const own = cells.filter((cell) => cell.criterion === name);
      if (own.length === 0) return [];
      const baselines = own.flatMap(({ baseline }) => baseline ?? []);
      const baseline = baselines.length > 0 && { baseline: pooled(baselines, baselineRepeats(input)) };
      const cases = measures ? suite.cases.filter(({ criteria }) => criteria.includes(position)) : [];
      const mean = measurementOf(input, { suite, criterion, cases, position });
      return [{ criterion: name, ...pooled(own, input.repeats), ...baseline, ...(mean && { mean }) }];
    }),
    latencyMs: latencyOf(sortedLatencies(samples)),
    usage: usageOf(samples),
    guard: guardSummary(suite, input.repeats),
    simulation: summarizeSimulations(suite.cases, input.repeats),
  };
}

function pooled(rates: Rate[], repeats: number): Rate {
  const sum = (field: keyof Rate) => rates.reduce((total, rate) => total + (rate[field] ?? 0), 0);
  return rateFrom(
    { cases: sum('cases'), pass: sum('pass'), fail: sum('fail'), missing: sum('missing') },
    repeats,
  );
}

/** The candidate's, less those not yet taken. */
export function screeningSamples({ cases }: LedgerSuite, repeats: number): Sample[] {
  const samples: Sample[] = [];
  for (const { candidate } of cases) {
    for (let number = 0; number < repeats; number++) {
      const sample = candidate[number];
      if (sample) samples.push(sample);
    }
  }
  return samples;
}

export function sortedLatencies(samples: Sample[]): Float64Array {
  const latencies = new Float64Array(samples.length);
  let timed = 0;
  for (const { latencyMs } of samples) if (latencyMs !== undefined) latencies[timed++] = latencyMs;
  return latencies.subarray(0, timed).sort();
}

export function latencyOf(sorted: Float64Array): SuiteSummary['latencyMs'] {
  const at = (rank: number) => percentile(sorted, rank) ?? 0;
  return sorted.length > 0 ? { p50: at(50), p95: at(95), p99: at(99) } : null;
}

/** Added from the smallest, so that rounding does not depend on the order of the cases. */
export function totalCost(costs: number[]): number {
  return new Float64Array(costs).sort().reduce((sum, cost) => sum + cost, 0);
}

function usageOf(samples: Sample[]): Usage | null {
  if (!samples.some(({ usage }) => usage)) return null;
  const total = samples.reduce((sum, { usage }) => addUsage(sum, usage ?? NO_USAGE), NO_USAGE);
  const known = total.cost !== null && samples.every(({ digest, usage }) => usage || !digest);
  return { ...total, cost: known ? totalCost(samples.map(({ usage }) => usage?.cost ?? 0)) : null };
}
