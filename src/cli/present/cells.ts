import type { Cell, Reason, SuiteSummary } from '../../core/decision.ts';
import { guardText } from '../../core/guard-text.ts';
import { meanText } from '../../core/mean.ts';
import { rateText } from '../../core/rate-text.ts';
import { count, dollars, duration, percent } from '../../core/words.ts';
import { oneLine, paint } from '../terminal.ts';
import { NONE, type TableCell, table } from './table.ts';

const MOST_ROWS = 40;

/** One suite's table. `cells` come worst first, and `reasons` mark those that decided the verdict. */
export function presentSuite(
  summary: SuiteSummary,
  cells: Cell[],
  segment: string,
  reasons: Reason[],
): string {
  const own = cells.filter(({ suite }) => suite === summary.suite);
  const columns = summary.criteria.flatMap((total) => {
    const inColumn = own.filter(({ criterion }) => criterion === total.criterion);
    return inColumn[0]
      ? [{ total, first: inColumn[0], cells: new Map(inColumn.map((cell) => [cell.category, cell])) }]
      : [];
  });
  const decisive = reasons.filter(({ suite }) => suite === summary.suite);
  const groups = [
    ...new Set([
      ...decisive.flatMap(({ category }) => category ?? []),
      ...own.map(({ category }) => category),
    ]),
  ];

  const rows: TableCell[][] = [
    [oneLine(segment), ...columns.map(({ first }) => heading(first))],
    ...groups.slice(0, MOST_ROWS).map((group) => [
      oneLine(group, 40),
      ...columns.map(({ cells }) => {
        const cell = cells.get(group);
        return cell ? cellText(cell, decisive) : { text: NONE, style: 'dim' as const };
      }),
    ]),
  ];
  if (groups.length > MOST_ROWS) rows.push([{ text: `and ${groups.length - MOST_ROWS} more`, style: 'dim' }]);
  if (groups.length > 1) {
    rows.push([
      { text: 'all', style: 'bold' },
      ...columns.map(({ total }): TableCell => ({ text: rateText(total), style: 'bold' })),
    ]);
  }
  if (columns.some(({ total }) => total.baseline)) {
    rows.push([
      { text: 'all, before', style: 'dim' },
      ...columns.map(
        ({ total: { baseline } }): TableCell => ({
          text: baseline ? rateText(baseline) : NONE,
          style: 'dim',
        }),
      ),
    ]);
  }
  const guard = summary.guard ? `\nGuard: ${guardText(summary.guard)}` : '';
  return `${paint('bold', oneLine(summary.suite))} ${paint('dim', `· ${facts(summary).join(' · ')}`)}\n${table(rows)}${presentMeans(summary, own, groups.slice(0, MOST_ROWS))}${guard}`;
}

/** A second table, of the checks that measured something. */
function presentMeans({ criteria }: SuiteSummary, cells: Cell[], groups: string[]): string {
  const totals = criteria.filter(({ mean }) => mean);
  if (totals.length === 0) return '';
  const text = (own?: Pick<Cell, 'mean' | 'cases'>) => (own?.mean ? meanText(own.mean, own.cases) : NONE);
  const rows: TableCell[][] = [
    ['mean', ...totals.map(({ criterion, mean }) => `${oneLine(criterion)}: ${mean?.of}`)],
    ...(groups.length > 1 ? groups : []).map((group) => [
      oneLine(group, 40),
      ...totals.map(({ criterion }) =>
        text(cells.find((cell) => cell.category === group && cell.criterion === criterion)),
      ),
    ]),
    ['all', ...totals.map(text)].map((text) => ({ text, style: 'bold' })),
  ];
  if (totals.some(({ mean }) => mean?.change))
    rows.push([
      'all, change',
      ...totals.map(({ mean, cases }) => (mean?.change ? meanText(mean.change, cases, true) : NONE)),
    ]);
  return `\n\n${table(rows)}`;
}

export function legend(cells: Cell[]): string {
  const flips = cells.some(({ baseline }) => baseline) ? ', ↓ cases worse and ↑ better in screening' : '';
  const means = cells.some(({ mean }) => mean)
    ? '\nMean, [95% interval] unless all are alike, n cases with a value.'
    : '';
  return paint(
    'dim',
    `Pass rate, passes/verdicts, [95% interval]${flips}. ✗ blocks, ? is unresolved.${means}`,
  );
}

function heading({ criterion, role, advisory, signed, floor }: Cell): string {
  const traits = [
    advisory && 'advisory',
    signed && 'signed',
    role !== 'satisfice' && role,
    floor !== undefined && `≥${percent(floor)}`,
  ].filter(Boolean);
  return oneLine(criterion) + (traits.length > 0 ? ` (${traits.join(', ')})` : '');
}

function cellText(cell: Cell, reasons: Reason[]): TableCell {
  const { baseline, crashed, alwaysFail, flaky, cases, pass, fail, error } = cell;
  const effect = reasons.find(
    ({ category, criterion }) => category === cell.category && criterion === cell.criterion,
  )?.effect;
  const repeated = pass + fail + error > cases;
  const text = [
    rateText(cell),
    baseline?.worse && `↓${baseline.worse}`,
    baseline?.better && `↑${baseline.better}`,
    crashed && `${crashed} crashed`,
    repeated && alwaysFail && `${count(alwaysFail, 'always fails', 'always fail')}`,
    repeated && flaky && `${flaky} flaky`,
    effect && (effect === 'block' ? '✗' : '?'),
  ];
  return {
    text: text.filter(Boolean).join(' '),
    style: effect === 'block' ? 'red' : effect || error > 0 ? 'yellow' : undefined,
  };
}

function facts({ cases, latencyMs, usage }: SuiteSummary): string[] {
  const facts = [count(cases, 'case')];
  if (latencyMs) facts.push(`latency p50 ${duration(latencyMs.p50)}, p95 ${duration(latencyMs.p95)}`);
  if (usage)
    facts.push(
      `target ${count(usage.inputTokens + usage.outputTokens, 'token')}, ${usage.cost === null ? 'price unknown' : dollars(usage.cost)}`,
    );
  return facts;
}
