import type { Column, ComparedCell, Comparison, Difference } from '../../core/comparison.ts';
import { meanText } from '../../core/mean.ts';
import { rateText } from '../../core/rate-text.ts';
import { count, dollars, duration, listOf, points } from '../../core/words.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { NONE, type TableCell, table } from './table.ts';
import { paragraphs } from './text.ts';

const MOST_CATEGORIES = 12;
const FINDINGS = {
  better: { sign: '▲', style: 'green' },
  worse: { sign: '▼', style: 'red' },
  unclear: { sign: '', style: undefined },
} as const;

export function presentComparison(comparison: Comparison): string {
  const { columns, cells, assessments, winner, conclusion, conclusive } = comparison;
  const suites = [...new Set(cells.map(({ suite }) => suite))];
  return paragraphs([
    title(comparison),
    table([['', 'run', 'p50', 'p95', 'p99', 'tokens', 'cost'], ...columns.map(spendingRow)]),
    ...suites.map((suite) => presentSuite(suite, comparison)),
    paint(
      'dim',
      'Pass rate, passes/verdicts, [95% interval]. Change in points, [95% interval], ↓ cases worse and ↑ better.\n▲ and ▼ mark more than chance explains. Categories in which no case flipped are left out.',
    ),
    cells.some(({ measured }) => measured) &&
      paint('dim', 'Means and their paired changes are over the n cases with a value in every column.'),
    presentFlips(comparison, suites.length > 1),
    assessments.map(({ summary }) => wrap(summary)).join('\n'),
    paint(
      'bold',
      paint(
        winner ? 'green' : conclusive ? undefined : 'yellow',
        wrap(winner ? `Winner: ${conclusion}` : conclusion),
      ),
    ),
  ]);
}

function title({ cases, uncompared }: Comparison): string {
  const left = [
    ...(uncompared.cases > 0 ? [count(uncompared.cases, 'case')] : []),
    ...(uncompared.criteria.length > 0 ? [listOf(uncompared.criteria)] : []),
  ];
  const remedy =
    uncompared.criteria.length > 0 ? ' `countersign run --regrade RUN` brings an older run up to date.' : '';
  const note =
    left.length > 0
      ? `\n${wrap(`Left out, as not the same in every column: ${left.join('; ')}.${remedy}`)}`
      : '';
  return paint('bold', `Compared on ${count(cases, 'case')}`) + note;
}

function spendingRow({ label, reference, latencyMs, usage }: Column): TableCell[] {
  return [
    oneLine(label, 40),
    reference,
    ...(['p50', 'p95', 'p99'] as const).map((rank) => (latencyMs ? duration(latencyMs[rank]) : NONE)),
    usage ? (usage.inputTokens + usage.outputTokens).toLocaleString('en-US') : NONE,
    usage ? (usage.cost === null ? 'unknown' : dollars(usage.cost)) : NONE,
  ];
}

function presentSuite(suite: string, { columns, cells }: Comparison): string {
  const own = cells.filter((cell) => cell.suite === suite);
  const rows = own
    .filter(({ category }) => category === null)
    .flatMap((whole): TableCell[][] => {
      const categories = own.filter(
        ({ criterion, category }) => criterion === whole.criterion && category !== null,
      );
      const moved = (categories.length > 1 ? categories : [])
        .filter((cell) => weightOf(cell) > 0)
        .sort((a, b) => weightOf(b) - weightOf(a));
      const role = whole.role === 'satisfice' ? '' : ` (${whole.role})`;
      const more = moved.length - MOST_CATEGORIES;
      return [
        row({ text: oneLine(whole.criterion) + role, style: 'bold' }, whole),
        ...meanRow('  ', whole),
        ...moved
          .slice(0, MOST_CATEGORIES)
          .flatMap((cell) => [row(`  ${oneLine(cell.category ?? '', 40)}`, cell), ...meanRow('    ', cell)]),
        ...(more > 0 ? [[{ text: `  and ${more} more`, style: 'dim' as const }]] : []),
      ];
    });
  const header = columns.flatMap(({ label }, index) => [
    oneLine(label, 40),
    ...(index > 0 ? ['change'] : []),
  ]);
  return `${paint('bold', oneLine(suite))}\n${table([['', ...header], ...rows])}`;
}

/** Orders categories: those with a finding, then by how many cases flipped or are unknown. */
function weightOf({ differences, rates }: ComparedCell): number {
  const errors = rates.reduce((sum, { error }) => sum + error, 0);
  return differences.reduce(
    (sum, { worse, better, finding }) => sum + worse + better + (finding === 'unclear' ? 0 : 1e9),
    errors,
  );
}

function row(heading: TableCell, { rates, differences }: ComparedCell): TableCell[] {
  return [
    heading,
    ...rates.flatMap((rate, index) => {
      const difference = differences[index - 1];
      return [rateText(rate), ...(difference ? [differenceText(difference)] : [])];
    }),
  ];
}

function meanRow(indent: string, { measured, rates }: ComparedCell): TableCell[][] {
  if (!measured) return [];
  const planned = rates[0]?.cases ?? 0;
  const figures = measured.means.flatMap((mean, index) => {
    const change = measured.changes[index - 1];
    return [meanText(mean, planned), ...(change ? [meanText(change, planned, true)] : [])];
  });
  return [[{ text: `${indent}mean ${measured.of}`, style: 'dim' }, ...figures]];
}

function differenceText({ change, lower, upper, worse, better, finding }: Difference): TableCell {
  const { sign, style } = FINDINGS[finding];
  const parts = [
    points(change),
    `[${points(lower)}, ${points(upper)}]`,
    worse && `↓${worse}`,
    better && `↑${better}`,
    sign,
  ];
  return { text: parts.filter(Boolean).join(' '), style };
}

function presentFlips({ flipped }: Comparison, nameSuite: boolean): string {
  const ways = [
    ['Worse', flipped.worse],
    ['Better', flipped.better],
  ] as const;
  const lines = ways.flatMap(([way, { total, cases }]) => {
    const more = total > cases.length ? ` and ${total - cases.length} more` : '';
    const named = cases.map(
      ({ suite, id, criteria }) => `${oneLine(id, 60)} (${nameSuite ? `${suite}: ` : ''}${listOf(criteria)})`,
    );
    return total > 0 ? [wrap(`${way}: ${named.join(', ')}${more}.`)] : [];
  });
  return lines.join('\n');
}
