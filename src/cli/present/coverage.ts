import { NO_SEGMENT } from '../../core/case.ts';
import {
  type CoverageCell,
  cellName,
  floorText,
  gapsText,
  gridOf,
  needsText,
  type SuiteCoverage,
} from '../../core/coverage.ts';
import { count, listOf, percent, shellWord } from '../../core/words.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { type TableCell, table } from './table.ts';
import { paragraphs, sentences } from './text.ts';

const LONGEST_NAME = 70;
const MOST_UNDECLARED = 12;

export function presentCoverage({ suites }: { suites: SuiteCoverage[] }): string {
  if (suites.length === 0) return 'The configuration has no suite.';
  const short = suites.find(({ cells, edgeCases }) =>
    [...cells, ...edgeCases].some(({ missing, drafts }) => missing > drafts),
  );
  const next =
    short && `Fill gaps with \`countersign generate --suite ${shellWord(short.suite)} --dry-run\`.`;
  return [...suites.map(presentSuite), ...(next ? [wrap(next)] : [])].join('\n\n');
}

function presentSuite(coverage: SuiteCoverage): string {
  const { suite, cases, declared, cells, edgeCases, categories, undeclared } = coverage;
  const { corner, across, rows } = gridOf(coverage);
  const grid = across
    ? table([
        [`${corner} \\ ${across.name}`, ...across.values.map((value) => oneLine(value, LONGEST_NAME))],
        ...rows.map(({ name, cells }) => [oneLine(name, LONGEST_NAME), ...cells.map(gridCell)]),
      ])
    : list(corner, cells);
  const strays = undeclared.map(
    ({ segment, value, cases }) =>
      `${value === NO_SEGMENT ? `no ${segment}` : `${segment} "${value}"`} (${cases})`,
  );
  return paragraphs([
    `${paint('bold', oneLine(suite))}  ${count(cases, 'case')}\n${wrap(gapsText(coverage), '  ')}`,
    grid,
    edgeCases.length > 0 && list('edge case', edgeCases),
    categories.length > 0 && list('category, as the gate judges it', categories),
    sentences(
      [
        across && 'Each cell has its cases, and how many more it needs.',
        ...needsText(coverage),
        strays.length > 0 &&
          `Cases outside the grid, for a value that is not declared: ${listOf(strays, MOST_UNDECLARED)}.`,
        !declared && 'It declares no personas, features or scenarios: add `coverage` to the suite.',
      ],
      '  ',
    ),
  ]);
}

function gridCell({ cases, missing, drafts, impossible }: CoverageCell): TableCell {
  if (impossible)
    return cases > 0
      ? { text: `impossible, but has ${cases}`, style: 'yellow' }
      : { text: 'impossible', style: 'dim' };
  const text = `${cases}${missing > 0 ? ` +${missing}` : ' ✓'}${drafts > 0 ? ` (${count(drafts, 'draft')})` : ''}`;
  return { text, style: missing === 0 ? 'green' : cases === 0 ? 'red' : 'yellow' };
}

function list(heading: string, cells: CoverageCell[]): string {
  const rows = cells.map((cell): TableCell[] => [
    oneLine(cellName(cell), LONGEST_NAME),
    String(cell.cases),
    cell.impossible || cell.missing === 0
      ? { text: cell.impossible ? 'impossible' : '✓', style: 'green' }
      : { text: `+${cell.missing}`, style: cell.cases === 0 ? 'red' : 'yellow' },
    oneLine(floorText(cell)),
    cell.supports > 0 ? percent(cell.supports) : '',
    cell.drafts > 0 ? String(cell.drafts) : '',
  ]);
  return table([[heading, 'cases', 'needs', 'for the floor', 'can show', 'drafts'], ...rows]);
}
