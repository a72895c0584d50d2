import type { Column } from '../core/comparison.ts';
import { addUsage, type Usage } from '../core/transcript.ts';
import { latencyFloors, meanCost } from '../gate/decision/budgets.ts';
import { latencyOf } from '../gate/decision/summarize.ts';
import { MEASURES, Measure } from '../runs/scorecard/measures.ts';
import { atMost } from '../stats/at-most.ts';
import type { Entry, SharedSuite } from './line-up.ts';
import type { Standing } from './standing.ts';

/** What one column took for the compared samples of one suite. */
export interface Spending {
  suite: SharedSuite;
  /** In ascending order, with a crash as infinite. */
  latencies: Float64Array;
  /** `cost` leaves out the answers that are unpriced. */
  usage: Usage & { cost: number };
  answers: { planned: number; untimed: number; unpriced: number; withUsage: number };
}

export function spendingsOf(suites: SharedSuite[], column: number, repeats: number): Promise<Spending[]> {
  return Promise.all(
    suites.flatMap((suite) => {
      const entry = suite.entries[column];
      return entry ? [spendingOf(suite, entry, repeats)] : [];
    }),
  );
}

async function spendingOf(
  suite: SharedSuite,
  { column, scorecard, rows }: Entry,
  repeats: number,
): Promise<Spending> {
  const measures = await scorecard.measures(column.side);
  const latencies = new Float64Array(rows.length * repeats);
  const usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: 0 };
  const answers = { planned: latencies.length, untimed: 0, unpriced: 0, withUsage: 0 };
  let timed = 0;
  const add = (start: number) => {
    const latency = measures[start + Measure.latencyMs] ?? Number.NaN;
    const cached = measures[start + Measure.cached];
    const cost = measures[start + Measure.cost] ?? Number.NaN;
    if (!Number.isNaN(latency)) latencies[timed++] = latency;
    if (Number.isNaN(cached)) return;
    if (Number.isNaN(latency)) answers.untimed++;
    // A reply from the cache was free, which says nothing of what the target costs.
    if (Number.isNaN(cost) || cached) answers.unpriced++;
    if (!Number.isNaN(measures[start + Measure.inputTokens])) answers.withUsage++;
    usage.cost += cost || 0;
    usage.inputTokens += measures[start + Measure.inputTokens] || 0;
    usage.cachedTokens += measures[start + Measure.cachedTokens] || 0;
    usage.outputTokens += measures[start + Measure.outputTokens] || 0;
  };
  const stored = column.run.plan.repeats;
  rows.forEach((row) => {
    for (let sample = 0; sample < repeats; sample++) add((row * stored + sample) * MEASURES);
  });
  return { suite, usage, answers, latencies: latencies.subarray(0, timed).sort() };
}

export function totalOf(spendings: Spending[]): Pick<Column, 'latencyMs' | 'usage'> {
  const all = new Float64Array(spendings.reduce((sum, { latencies }) => sum + latencies.length, 0));
  let filled = 0;
  for (const { latencies } of spendings) {
    all.set(latencies, filled);
    filled += latencies.length;
  }
  if (spendings.length > 1) all.sort();
  const crashes = all.indexOf(Infinity);
  const usages = spendings.map(
    ({ usage, answers }): Usage => (answers.unpriced > 0 ? { ...usage, cost: null } : usage),
  );
  return {
    latencyMs: latencyOf(crashes < 0 ? all : all.subarray(0, crashes)),
    usage: spendings.some(({ answers }) => answers.withUsage > 0) ? usages.reduce(addUsage) : null,
  };
}

/** By the gate's rules for screening, read from a scorecard's numbers. */
export function budgetStanding({ suite: { name, budgets }, latencies, usage, answers }: Spending): Standing {
  const standing: Standing = { broken: [], unknown: [] };
  const enter = (kind: string, isOver: boolean, unknown: number) => {
    if (isOver && answers.planned > 0) standing.broken.push(`the ${kind} budget of ${name}`);
    else if (unknown > 0) standing.unknown.push(`cannot be shown to keep the ${kind} budget of ${name}`);
  };
  const slowerThan = (limit: number) => latencies.length - 1 - latencies.findLastIndex((ms) => ms <= limit);
  for (const { name: rank, limit, floor } of latencyFloors(budgets))
    enter(`${rank} latency`, !atMost(floor, 1 - slowerThan(limit) / answers.planned), answers.untimed);
  if (budgets.costPerCase !== undefined) {
    const mean = meanCost(usage.cost, answers.planned, slowerThan(Number.MAX_VALUE));
    enter('cost', !atMost(mean, budgets.costPerCase), answers.unpriced);
  }
  return standing;
}
