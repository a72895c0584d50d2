import fc from 'fast-check';
import { expect, test } from 'vitest';
import { budgetStanding, spendingsOf } from '../../src/compare/spending.ts';
import { budgetReasons } from '../../src/gate/decision/budgets.ts';
import { Inquiry } from '../../src/gate/decision/inquiry.ts';
import { measuresOf } from '../../src/runs/scorecard/measures.ts';

const answer = (latencyMs, cost) => ({
  marks: 'p',
  digest: 'd',
  latencyMs,
  usage: { inputTokens: 1, cachedTokens: 0, outputTokens: 1, cost },
});
const sample = fc.constantFrom(
  ...[answer(5, 1), answer(50, 1), answer(5, 4), answer(undefined, null)],
  ...[{ marks: 'x' }, { marks: 'e' }, undefined],
);
const budgets = { latencyMs: { p50: 10, p75: 10 }, costPerCase: 2 };

test('a comparison finds the same budgets broken as a run does', async () => {
  const agree = async (samples) => {
    const cases = samples.map((taken, id) => ({
      id: `${id}`,
      criteria: [0],
      candidate: [taken],
      baseline: [],
    }));
    const suite = { name: 'main', budgets, cases, criteria: [{ kind: 'check' }] };
    const inquiry = new Inquiry({ run: 'r', repeats: 1, suites: [suite], approvals: { overrulings: [] } });
    const blocks = budgetReasons(inquiry, null).filter(({ effect }) => effect === 'block');
    const entry = {
      column: { side: 'candidate', run: { plan: { repeats: 1 } } },
      scorecard: { measures: async (side) => measuresOf(cases, side, 1) },
      rows: [...cases.keys()],
    };
    const [spending] = await spendingsOf([{ ...suite, entries: [entry] }], 0, 1);
    const kinds = budgetStanding(spending).broken.map((words) => /latency|cost/.exec(words)[0]);
    expect(kinds).toEqual(blocks.map(({ kind }) => kind));
  };
  await fc.assert(fc.asyncProperty(fc.array(sample, { minLength: 1 }), agree), { seed: 3, numRuns: 300 });
});
