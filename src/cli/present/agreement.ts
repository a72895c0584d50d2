import { boundsText } from '../../core/rate-text.ts';
import { count, listOf, percent } from '../../core/words.ts';
import type { Agreement } from '../../review/agreement/measure-agreement.ts';
import type { SheetAgreement } from '../../review/agreement/sheet-agreement.ts';
import { oneLine, wrap } from '../terminal.ts';
import { table } from './table.ts';
import { lineByLine, paragraphs, presentWarning } from './text.ts';

const MOST_LABELS_SHOWN = 12;

export function presentAgreement(agreement: SheetAgreement): string {
  const { items, raters, criteria, warnings } = agreement;
  return paragraphs([
    wrap(`${count(items, 'item')} with two ratings or more, from ${listOf(raters)}.`),
    table([
      ['measure', 'value [95% interval]'],
      ['All raters agree', unanimousText(agreement)],
      ...(raters.length === 2 ? [['Cohen’s kappa', kappaText(agreement)]] : []),
      ['Fleiss’ kappa', coefficient(agreement.fleiss)],
      ['Krippendorff’s alpha', coefficient(agreement.alpha)],
    ]),
    confusionTable(agreement),
    criteria.length > 0 &&
      table([
        ['criterion, most disputed first', 'all raters agree', 'alpha'],
        ...criteria.map((own) => [oneLine(own.criterion, 50), unanimousText(own), coefficient(own.alpha)]),
      ]),
    lineByLine(warnings.map(presentWarning)),
  ]);
}

const coefficient = (value: number | null) => value?.toFixed(4) ?? 'undefined';

function unanimousText({ items, unanimous }: Agreement): string {
  return unanimous
    ? `${percent(unanimous.rate)} ${unanimous.items}/${items} ${boundsText(unanimous)}`
    : 'undefined';
}

function kappaText({ kappa, kappaInterval: bounds }: Agreement): string {
  return `${coefficient(kappa)}${bounds ? ` [${bounds.lower.toFixed(2)} to ${bounds.upper.toFixed(2)}]` : ''}`;
}

function confusionTable({ raters, confusion }: Agreement): string {
  if (!confusion || confusion.labels.length > MOST_LABELS_SHOWN) return '';
  const [down, across] = raters.map((rater) => oneLine(rater, 24));
  const labels = confusion.labels.map((label) => oneLine(label, 24));
  return table([
    [`${down} ↓  ${across} →`, ...labels],
    ...confusion.counts.map((row, index) => [labels[index] ?? '', ...row.map(String)]),
  ]);
}
