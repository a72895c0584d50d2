import type { Flipped } from '../core/comparison.ts';
import type { SharedCriterion, SharedSuite } from './line-up.ts';
import { flipAt } from './scores.ts';

const MOST_NAMED = 20;

/** Whether any later column went that way against the first. */
export function hasFlipped(
  { applies, scores }: SharedCriterion,
  row: number,
  way: 'worse' | 'better',
): boolean {
  const first = scores[0];
  if (!first || !applies[row]) return false;
  for (const other of scores) if (other !== first && flipAt(first, other, row) === way) return true;
  return false;
}

export function flippedCases(suites: SharedSuite[], way: 'worse' | 'better'): Flipped {
  const flipped: Flipped = { total: 0, cases: [] };
  for (const { name: suite, cases, criteria } of suites) {
    cases.forEach(({ id }, row) => {
      const moved = (criterion: SharedCriterion) => hasFlipped(criterion, row, way);
      if (!criteria.some(moved) || ++flipped.total > MOST_NAMED) return;
      flipped.cases.push({ suite, id, criteria: criteria.filter(moved).map(({ name }) => name) });
    });
  }
  return flipped;
}
