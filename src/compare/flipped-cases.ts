import type { Flipped } from '../core/comparison.ts';
import type { SharedSuite } from './line-up.ts';
import { anyOf } from './scores.ts';

const MOST_NAMED = 20;

export function flippedCases(suites: SharedSuite[], way: 'worse' | 'better'): Flipped {
  const found: Flipped = { total: 0, cases: [] };
  for (const { name: suite, ids, criteria } of suites) {
    const any = anyOf(
      criteria.map(({ flipped }) => flipped[way]),
      ids.length,
    );
    for (let row = any.indexOf(1); row >= 0; row = any.indexOf(1, row + 1)) {
      if (++found.total > MOST_NAMED) continue;
      const moved = criteria.filter(({ flipped }) => flipped[way][row]);
      found.cases.push({ suite, id: ids[row] ?? '', criteria: moved.map(({ name }) => name) });
    }
  }
  return found;
}
