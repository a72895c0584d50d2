import { groupBy } from '../../core/collections.ts';
import {
  cohenKappa,
  fleissKappa,
  intervalAlpha,
  kappaInterval,
  nominalAlpha,
} from '../../stats/agreement.ts';
import { type Interval, wilson } from '../../stats/intervals.ts';

export interface Rating {
  item: string;
  /** Empty where there is only one question. */
  criterion: string;
  rater: string;
  label: string;
}

/** On an `interval` scale every label is a number, and alpha counts a near miss for less than a far one. */
export type Scale = 'nominal' | 'interval';

export interface Agreement {
  /** Those with two ratings or more. An item counts once for each criterion. */
  items: number;
  raters: string[];
  /** The items on which all their raters agree. Null without items. */
  unanimous: (Interval & { items: number; rate: number }) | null;
  /** Cohen's. Null unless there are exactly two raters. */
  kappa: number | null;
  kappaInterval: Interval | null;
  fleiss: number | null;
  alpha: number | null;
  /** For two raters: the first one's labels are the rows. */
  confusion: { labels: string[]; counts: number[][] } | null;
}

/** Krippendorff's least alpha from which even tentative conclusions should be drawn. */
export const LEAST_ALPHA = 0.667;
/** More are measurements or free text, of which a table would say nothing. */
export const MOST_LABELS = 200;

type LabelByRater = Map<string, string>;

/** Where a rater rated one item twice, the later rating counts. */
export function measureAgreement(ratings: readonly Rating[], scale: Scale = 'nominal'): Agreement {
  const byItem = new Map<string, LabelByRater>();
  for (const { item, criterion, rater, label } of ratings) {
    const key = `${criterion}\0${item}`;
    byItem.set(key, (byItem.get(key) ?? new Map()).set(rater, label));
  }
  const items = [...byItem.values()].filter(({ size }) => size > 1);
  const labels = items.map((item) => [...item.values()]);
  const raters = [...new Set(ratings.map(({ rater }) => rater))];
  const confusion = raters.length === 2 ? confusionOf(items, raters) : null;
  const agreed = labels.filter((own) => own.every((label) => label === own[0])).length;
  return {
    items: items.length,
    raters,
    unanimous:
      items.length > 0
        ? { items: agreed, rate: agreed / items.length, ...wilson(agreed, items.length) }
        : null,
    kappa: confusion && cohenKappa(confusion.counts),
    kappaInterval: confusion && kappaInterval(confusion.counts),
    fleiss: fleissKappa(labels),
    alpha: scale === 'interval' ? intervalAlpha(labels.map((own) => own.map(Number))) : nominalAlpha(labels),
    confusion,
  };
}

/** The criterion on which raters differ most often comes first: its guideline is the likeliest to be unclear. */
export function agreementByCriterion(
  ratings: readonly Rating[],
  scale: Scale = 'nominal',
): (Agreement & { criterion: string })[] {
  return [...groupBy(ratings, ({ criterion }) => criterion)]
    .map(([criterion, own]) => ({ criterion, ...measureAgreement(own, scale) }))
    .sort(
      (a, b) => (a.unanimous?.rate ?? 2) - (b.unanimous?.rate ?? 2) || a.criterion.localeCompare(b.criterion),
    );
}

function confusionOf(items: LabelByRater[], raters: string[]): Agreement['confusion'] {
  const labels = [...new Set(items.flatMap((item) => [...item.values()]))];
  if (labels.length === 0 || labels.length > MOST_LABELS) return null;
  labels.sort(new Intl.Collator('en', { numeric: true }).compare);
  const counts = labels.map(() => labels.map(() => 0));
  for (const item of items) {
    const [row = 0, column = 0] = raters.map((rater) => labels.indexOf(item.get(rater) ?? ''));
    const cells = counts[row] ?? [];
    cells[column] = (cells[column] ?? 0) + 1;
  }
  return { labels, counts };
}
