import { groupBy } from '../../core/collections.ts';
import type { Cell, Reason, SuiteSummary } from '../../core/decision.ts';
import { guardText } from '../../core/guard-text.ts';
import { measurementText } from '../../core/mean.ts';
import { rateText } from '../../core/rate-text.ts';
import { meaningOfPass, spending, unsignedCriticalFailures } from '../../core/report-text.ts';
import type { Report } from '../../core/run.ts';
import { signatureText } from '../../core/signature.ts';
import { count } from '../../core/words.ts';
import { cellKey } from '../cell-key.ts';
import { plain, withCommands } from './markdown-text.ts';

const HEADINGS = {
  pass: '✅ Countersign: pass',
  block: '❌ Countersign: blocked',
  inconclusive: '⚠️ Countersign: inconclusive',
};
const PASS_WITH_FAILURES = '⚠️ Countersign: pass, but unsigned critical criteria failed';
// With these, a summary stays within the 65,536 characters of a GitHub comment.
const MOST_REASONS = 15;
const MOST_CELLS = 60;
const MOST_MEANS = 20;

/** For a pull request. It is made from the report alone, which holds ids and counts but no patient text. */
export function markdownSummary(report: Report): string {
  const { run, target, against, attempt = 1, verdict, reasons, warnings, cells, spent } = report;
  const subject = `**${plain(target)}**${against === null ? '' : ` against **${plain(against)}**`}`;
  const unsigned = unsignedCriticalFailures(report);
  const others = warnings.filter((warning) => !unsigned.includes(warning));
  const sections = [
    `## ${verdict === 'pass' && unsigned.length > 0 ? PASS_WITH_FAILURES : HEADINGS[verdict]}`,
    [
      subject,
      `run \`${run}\``,
      ...(attempt > 1 ? [`**attempt ${attempt}**`] : []),
      ...spending(spent).map(plain),
    ].join(' · '),
    reasons.length > 0 ? reasonList(reasons) : withCommands(meaningOfPass(report)),
    ...(warnings.length > 0 ? ['### Warnings', reasonList([...unsigned, ...others])] : []),
    ...signatureSection(report),
    ...guardSection(report.suites),
    ...meanSection(report.suites),
    `<details${verdict === 'pass' ? '' : ' open'}><summary>${count(cells.length, 'cell')}, the worst first</summary>`,
    cellTable(cells, reasons),
    '</details>',
  ];
  return `${sections.join('\n\n')}\n`;
}

function reasonList(reasons: Reason[]): string {
  const items = reasons
    .slice(0, MOST_REASONS)
    .map(({ message, remedy }) => `- ${withCommands(message)}\n  - ${withCommands(remedy)}`);
  return [
    ...items,
    ...(reasons.length > MOST_REASONS ? [`- And ${reasons.length - MOST_REASONS} more.`] : []),
  ].join('\n');
}

function signatureSection({ signatures }: Report): string[] {
  const items = signatures
    ?.slice(0, MOST_REASONS)
    .map((note) => `- ${plain(signatureText(note).slice(0, 300))}`);
  return items ? ['### Signatures', items.join('\n')] : [];
}

function guardSection(suites: SuiteSummary[]): string[] {
  const items = suites
    .flatMap(({ suite, guard }) => (guard ? `- ${plain(`${suite.slice(0, 80)}: ${guardText(guard)}`)}` : []))
    .slice(0, MOST_CELLS);
  return items.length > 0 ? ['### Guard', items.join('\n')] : [];
}

function meanSection(suites: SuiteSummary[]): string[] {
  const items = suites.flatMap(({ suite, criteria }) =>
    criteria.flatMap(({ criterion, cases, mean }) =>
      mean
        ? `- ${plain(`${suite.slice(0, 80)}, ${criterion.slice(0, 80)}: ${measurementText(mean, cases)}`)}`
        : [],
    ),
  );
  const more = items.length > MOST_MEANS ? [`- And ${items.length - MOST_MEANS} more.`] : [];
  return items.length > 0
    ? ['### Measured values, with 95% intervals', [...items.slice(0, MOST_MEANS), ...more].join('\n')]
    : [];
}

function cellTable(cells: Cell[], reasons: Reason[]): string {
  const reasonsOn = groupBy(reasons, cellKey);
  const effectOn = (cell: Cell) => reasonsOn.get(cellKey(cell))?.[0]?.effect;
  const rows = [...cells.filter(effectOn), ...cells.filter((cell) => !effectOn(cell))]
    .slice(0, MOST_CELLS)
    .map((cell) => {
      const { suite, category, criterion, advisory, signed, baseline } = cell;
      const effect = effectOn(cell);
      return [
        effect === 'block' ? '❌' : effect ? '⚠️' : '',
        ...[suite, category, criterion + (advisory ? ' (advisory)' : signed ? ' (signed)' : '')].map((name) =>
          plain(name.slice(0, 80)),
        ),
        plain(rateText(cell)),
        baseline ? plain(rateText(baseline)) : '',
      ];
    });
  const header = ['', 'Suite', 'Category', 'Criterion', 'Passes, with 95% interval', 'Before'];
  const table = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
  return cells.length > MOST_CELLS ? `${table}\n\nAnd ${cells.length - MOST_CELLS} more.` : table;
}
