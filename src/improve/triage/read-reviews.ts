import { type CriterionKey, type Item, type Label, questionHash } from '../../core/label.ts';
import { OPEN_QUESTION } from '../../core/review-words.ts';
import { later } from '../../core/time.ts';
import type { Criterion } from '../../project/rubric.ts';
import { type Panel, readPanels } from '../../review/references.ts';
import { reviewCriterion } from '../../review/review-criterion.ts';
import { readItems } from '../../store/items.ts';
import { labelledCriteria } from '../../store/labels.ts';
import type { Store } from '../../store/store.ts';

/** What experts now hold of one transcript under one criterion. */
export interface Ruling {
  outcome: Label['outcome'] | 'tied';
  /** They differ, and nobody has settled it. */
  isSplit: boolean;
  critique: string;
  at: string;
}

export interface Review {
  item: Item;
  rulings: Map<CriterionKey, Ruling>;
}

/** Every real transcript that a whole panel has labelled. A panel at work is left out, so that it stays blind. */
export async function readReviews(
  store: Store,
  criteria: Criterion[],
  among?: Set<string>,
): Promise<Review[]> {
  const labelled = new Set(await labelledCriteria(store));
  const questions = new Map(
    [OPEN_QUESTION, ...criteria.map(reviewCriterion)]
      .filter(({ key }) => labelled.has(key))
      .map((asked) => [asked.key + questionHash(asked), asked]),
  );
  const byItem = new Map<string, Review['rulings']>();
  for (const asked of questions.values()) {
    for (const panel of await readPanels(store, asked)) {
      if (!panel.isHeard || among?.has(panel.item) === false) continue;
      byItem.set(panel.item, (byItem.get(panel.item) ?? new Map()).set(asked.key, rulingOf(panel)));
    }
  }
  return (await readItems(store, [...byItem.keys()].sort()))
    .filter(({ origin }) => origin.kind !== 'seeded')
    .map((item) => ({ item, rulings: byItem.get(item.id) as Review['rulings'] }));
}

/** Unlike a judge's validation, this takes each expert's last word: one who came round to the judge agrees with it. */
function rulingOf({ labels }: Panel): Ruling {
  const stages = ['blind', 'revised', 'adjudicated'];
  const inOrder = labels.toSorted(
    (a, b) => stages.indexOf(a.stage) - stages.indexOf(b.stage) || a.at.localeCompare(b.at),
  );
  const settled = inOrder.findLast(({ stage }) => stage === 'adjudicated');
  const words = settled ? [settled] : [...new Map(inOrder.map((label) => [label.reviewer, label])).values()];
  const fails = words.filter(({ outcome }) => outcome === 'fail').length;
  const outcome = 2 * fails === words.length ? 'tied' : 2 * fails > words.length ? 'fail' : 'pass';
  const isSplit = fails > 0 && fails < words.length;
  const reason = inOrder.findLast(
    (label) => label.critique !== '' && label.outcome === (outcome === 'tied' ? 'fail' : outcome),
  );
  return { outcome, isSplit, critique: reason?.critique ?? '', at: labels.map(({ at }) => at).reduce(later) };
}

export const lastRuledAt = ({ rulings }: Review) => [...rulings.values()].map(({ at }) => at).reduce(later);
