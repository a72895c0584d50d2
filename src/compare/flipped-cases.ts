import type { Flipped } from '../core/comparison.ts';
import type { SharedSuite } from './line-up.ts';
import { anyOf } from './scores.ts';

const MOST_NAMED = 20;

export function flippedCases(suites: SharedSuite[], way: 'worse' | 'better'): Flipped {
  const found: Flipped = { total: 0, cases: [] };
  for (const { name: suite, ids, kindOf, kinds, criteria } of suites) {
    const any = anyOf(
      criteria.map(({ flipped }) => flipped[way]),
      kinds.length,
    );
    found.total += kinds.reduce((sum, { cases }, kind) => sum + (any[kind] ? cases : 0), 0);
    for (const [row, kind] of kindOf.entries()) {
      if (found.cases.length === Math.min(found.total, MOST_NAMED)) break;
      if (!any[kind]) continue;
      const moved = criteria.filter(({ flipped }) => flipped[way][kind]);
      found.cases.push({ suite, id: ids[row] ?? '', criteria: moved.map(({ name }) => name) });
    }
  }
  return found;
}
