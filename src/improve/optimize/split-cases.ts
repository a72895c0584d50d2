import type { CaseFacts } from '../../core/case.ts';
import { compareText } from '../../core/collections.ts';
import { contentHash } from '../../core/hash.ts';
import { splitOf } from '../../review/align/split.ts';
import { scenarioOf } from '../../review/item-of.ts';
import type { SuiteCase } from '../../runs/suite.ts';

export type Part = 'learning' | 'selection' | 'heldOut';

/**
 * By what the target is given and nothing else, so that no edit of an id or answer, and no setting, draws again. The
 * writer reads only scenarios that `align` tunes on, and so never one that it holds out.
 */
export function placeOf(testCase: CaseFacts): { part: Part; rank: string } {
  const scenario = scenarioOf(testCase);
  const hash = contentHash('prompt-split/1', scenario);
  const rank = hash.slice(1);
  if (splitOf(scenario) === 'tuning') return { part: 'learning', rank };
  return { part: hash < '8' ? 'selection' : 'heldOut', rank };
}

/** Each part in the order of a hash, so that its first `most` are a fair sample. Must-pass cases are never left out. */
export function splitCases(cases: SuiteCase[], most: number): Record<Part, SuiteCase[]> {
  const placed = cases
    .map((item) => ({ item, ...placeOf(item.case) }))
    .sort((a, b) => compareText(a.rank, b.rank) || compareText(a.item.case.id, b.item.case.id));
  const part = (name: Part) =>
    placed
      .filter(({ part }) => part === name)
      .flatMap(({ item }, index) => (index < most || item.case.mustPass ? [item] : []));
  return { learning: part('learning'), selection: part('selection'), heldOut: part('heldOut') };
}

/** Of the cases that face a criterion, one for each input and context. A copy is no further evidence of a gain. */
export function distinctCases(cases: SuiteCase[], position: number): SuiteCase[] {
  const facing = cases.filter(({ criteria }) => criteria.includes(position));
  return [...new Map(facing.map((item) => [scenarioOf(item.case), item])).values()];
}
