import type { Case } from '../../core/case.ts';
import { contentHash } from '../../core/hash.ts';

const ID_LENGTH = 12;

/**
 * Names cases that have no id after their hash. Segments, such as a recorded reply, enter the id
 * only where nothing else tells two cases apart, so that editing one usually keeps the case's history.
 */
export function assignIds(cases: readonly Case[]): void {
  const unnamed = cases.filter(({ id }) => id === '');
  const firsts = new Map<string, Case>();
  const shared = new Set<string>();
  for (const testCase of unnamed) {
    testCase.id = testCase.hash.slice(0, ID_LENGTH);
    const first = firsts.get(testCase.id);
    if (!first) firsts.set(testCase.id, testCase);
    else if (variantOf(first) !== variantOf(testCase)) shared.add(testCase.id);
  }
  for (const testCase of unnamed) {
    if (shared.has(testCase.id)) testCase.id += `-${variantOf(testCase)}`;
  }
}

function variantOf(testCase: Case): string {
  return contentHash('case-variant/1', testCase).slice(0, ID_LENGTH);
}
