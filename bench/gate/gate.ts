import { percent } from '../../src/core/words.ts';
import { wilson } from '../../src/stats/intervals.ts';
import { reportTarget } from '../measure.ts';
import { averageDrop, fiveRepeats } from './comparators.ts';
import { type Measurement, measureMethod } from './measure-method.ts';
import type { Method } from './method.ts';
import { critical, floored, LATENCY_BUDGET, quality, simulatedGate } from './simulated-gate.ts';
import { CHANGES } from './world.ts';

type ChangeName = keyof typeof CHANGES;

const METHODS = {
  'Gate, strict': simulatedGate('live', [quality('strict')]),
  'Gate, tolerant': simulatedGate('live', [quality('tolerant')]),
  'Stored baseline, strict': simulatedGate('stored', [quality('strict')]),
  'Stored baseline, tolerant': simulatedGate('stored', [quality('tolerant')]),
  'Recorded, strict': simulatedGate('recorded', [quality('strict')]),
  'Average drops over 2 points': averageDrop(2),
  'Average drops over 1 point': averageDrop(1),
  'Five repeats of everything': fiveRepeats,
} satisfies Record<string, Method>;

const HEADINGS: Record<ChangeName, string> = {
  unchanged: 'Unchanged',
  equallyGood: 'Equally good',
  threeBroken: '3 of 30 broken',
  oneBroken: '1 of 30 broken',
  diffuse: '97% to 80% in one cell',
  broadSlip: '3% slip everywhere',
};
const CHANGE_NAMES = Object.keys(HEADINGS) as ChangeName[];

/** The figures that a target rests on get every run; the others get a fifth. */
const TARGETED: Record<string, ChangeName[]> = {
  'Gate, strict': ['unchanged', 'threeBroken'],
  'Gate, tolerant': ['equallyGood', 'threeBroken'],
};

/** Drives the product's own gate through a simulated world, prints a table, and checks the targets. */
export function benchGate({ runs = 1000, seed = 1 } = {}): void {
  console.log(
    `\nGate: blocked / inconclusive, in ${runs} runs where marked * and a fifth as many elsewhere\n`,
  );
  printRow(['Method', ...Object.values(HEADINGS), 'Calls, mean (95th percentile)']);
  printRow(Array.from({ length: CHANGE_NAMES.length + 2 }, () => '---'));
  const rows = new Map(
    Object.entries(METHODS).map(([name, method]) => [name, measureRow(name, method, runs, seed)]),
  );
  console.log();

  const strict = rows.get('Gate, strict');
  const tolerant = rows.get('Gate, tolerant');
  checkShare('strict blocks an unchanged system', strict?.get('unchanged'), 'block', { atMost: 0.02 });
  checkShare('strict catches 3 broken cases in 30', strict?.get('threeBroken'), 'block', { atLeast: 0.99 });
  const calls = Math.round(strict?.get('unchanged')?.meanCalls ?? Infinity);
  reportTarget(calls <= 1850, `strict takes ${calls} calls on average; at most 1850`);
  checkShare('tolerant passes an equally good system', tolerant?.get('equallyGood'), 'pass', {
    atLeast: 0.9,
  });
  checkShare('tolerant catches 3 broken cases in 30', tolerant?.get('threeBroken'), 'block', {
    atLeast: 0.95,
  });

  for (const regression of ['off', 'strict'] as const) {
    const everything = simulatedGate(
      'live',
      [quality('strict'), floored(regression), critical],
      LATENCY_BUDGET,
    );
    const healthy = measureMethod(everything, CHANGES.unchanged, runs, seed);
    const setUp = `floors (regression ${regression}), a critical judge and a latency budget`;
    const costs = `${outcomesOf(healthy)}, ${callsOf(healthy)} calls`;
    checkShare(`strict with ${setUp} (${costs}) passes a healthy system`, healthy, 'pass', { atLeast: 0.95 });
  }
}

function measureRow(name: string, method: Method, runs: number, seed: number): Map<ChangeName, Measurement> {
  const row = new Map<ChangeName, Measurement>();
  const cells = CHANGE_NAMES.map((change, index) => {
    const targeted = TARGETED[name]?.includes(change);
    const ownRuns = targeted ? runs : Math.ceil(runs / 5);
    const measured = measureMethod(method, CHANGES[change], ownRuns, seed * CHANGE_NAMES.length + index);
    row.set(change, measured);
    return outcomesOf(measured) + (targeted ? ' *' : '');
  });
  const unchanged = row.get('unchanged');
  printRow([name, ...cells, unchanged ? callsOf(unchanged) : '']);
  return row;
}

function checkShare(
  claim: string,
  measured: Measurement | undefined,
  outcome: 'pass' | 'block',
  { atLeast = 0, atMost = 1 },
): void {
  if (!measured) throw new Error(`Nothing was measured for "${claim}".`);
  const { runs, [outcome]: share } = measured;
  const { lower, upper } = wilson(share * runs, runs);
  const target = atLeast > 0 ? `at least ${percent(atLeast)}` : `at most ${percent(atMost)}`;
  reportTarget(
    share >= atLeast && share <= atMost,
    `${claim} in ${percent(share)} of runs (${percent(lower)} to ${percent(upper)}); ${target}`,
  );
}

const outcomesOf = ({ block, inconclusive }: Measurement) => `${percent(block)} / ${percent(inconclusive)}`;
const callsOf = ({ meanCalls, p95Calls }: Measurement) => `${Math.round(meanCalls)} (${p95Calls})`;
const printRow = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
