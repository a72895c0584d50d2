import type { Reason } from '../core/decision.ts';

/** The same for a cell and for the reasons that are about it. */
export function cellKey({
  suite,
  category,
  criterion,
}: Pick<Reason, 'suite' | 'category' | 'criterion'>): string {
  return JSON.stringify([suite, category, criterion]);
}
