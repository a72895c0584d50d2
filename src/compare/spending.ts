import type { Column } from '../core/comparison.ts';
import { NO_USAGE } from '../core/transcript.ts';
import { latencyOf } from '../gate/decision/summarize.ts';
import { Measure, measureAt } from '../runs/scorecard/measures.ts';
import type { Entry } from './line-up.ts';

/** A column's latency, tokens and cost over the compared samples of the shared cases. */
export async function spendingOf(
  entries: Entry[],
  repeats: number,
): Promise<Pick<Column, 'latencyMs' | 'usage'>> {
  const latencies: number[] = [];
  const total = { ...NO_USAGE, cost: 0 };
  let reported = false;
  let priced = true;
  for (const { column, scorecard, rows } of entries) {
    const measures = await scorecard.measures(column.side);
    for (const row of rows) {
      const first = row * column.run.plan.repeats;
      for (let at = first; at < first + repeats; at++) {
        const cached = measureAt(measures, at, Measure.cached);
        if (cached === undefined) continue;
        const latency = measureAt(measures, at, Measure.latencyMs);
        const cost = measureAt(measures, at, Measure.cost);
        const inputTokens = measureAt(measures, at, Measure.inputTokens);
        if (latency !== undefined) latencies.push(latency);
        reported ||= inputTokens !== undefined;
        // A reply from the cache was free, which says nothing of what the target costs.
        priced &&= cost !== undefined && !cached;
        total.cost += cost ?? 0;
        total.inputTokens += inputTokens ?? 0;
        total.cachedTokens += measureAt(measures, at, Measure.cachedTokens) ?? 0;
        total.outputTokens += measureAt(measures, at, Measure.outputTokens) ?? 0;
      }
    }
  }
  return {
    latencyMs: latencyOf(new Float64Array(latencies).sort()),
    usage: reported ? { ...total, cost: priced ? total.cost : null } : null,
  };
}
