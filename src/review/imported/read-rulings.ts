import { segmentName } from '../../core/case.ts';
import { asText } from '../../core/json.ts';
import type { Item, Label } from '../../core/label.ts';
import type { Outcome } from '../../core/result.ts';
import { findColumn, type Row, requireColumn, type Table } from '../../project/tables/table.ts';
import { type RatingColumns, ratingCells } from '../sheets/rating-cells.ts';
import { quotedValue, type RowProblems } from '../sheets/row-problems.ts';
import { isNoAnswer } from '../sheets/typed-answers.ts';
import { rowSegments, segmentsNamedBy, spelling, type ValueRule, valueMap } from '../sheets/value-map.ts';
import type { ItemOfRow } from './row-items.ts';

export interface RulingColumns {
  /** Where the experts' own labels are. */
  columns: RatingColumns;
  /** The column that settles their ties. */
  adjudicated?: string;
  /** A column for each judge that ran elsewhere. */
  judges?: string[];
  /** Goes with the experts' labels or, where the file has none, with the judges' verdicts. */
  critique?: string;
  map?: ValueRule[];
}

/** What one expert or judge said of one item. */
export type Ruling = { item: Item; by: string; critique: string; row: Row } & (
  | { stage: Label['stage']; outcome: Label['outcome'] }
  | { stage: 'recorded'; outcome: Outcome }
);

/** Only `pass` and `fail` need no mapping: a `yes` or a `1` may as well mean "has an error". */
const PLAIN: ValueRule[] = ['pass', 'fail'].map((label) => ({ values: [label], label }));

/** `isJoined` lets a rule depend on a segment of the run's cases that the file does not repeat. */
export function readRulings(
  table: Table,
  { columns, adjudicated, judges = [], critique, map = [] }: RulingColumns,
  { itemOfRow, isJoined }: { itemOfRow: ItemOfRow; isJoined: boolean },
  problems: RowProblems,
): Ruling[] {
  const people = [
    { stage: 'blind', cellsOf: ratingCells(table, columns) },
    {
      stage: 'adjudicated',
      cellsOf: ratingCells(table, { kind: 'column-per-rater', raters: adjudicated ? [adjudicated] : [] }),
    },
  ] as const;
  const judgeColumns = judges.map((judge) => ({ judge, column: requireColumn(table, judge) }));
  const hasPeople =
    adjudicated !== undefined || columns.kind === 'row-per-rating' || columns.raters.length > 0;
  const critiqueColumn = critique === undefined ? -1 : requireColumn(table, critique);
  const needed = segmentsNamedBy(map);
  const segmentsOf = rowSegments(
    table,
    needed.filter((name) => !isJoined || findColumn(table, name) >= 0),
  );
  const mapped = valueMap([...map, ...PLAIN]);

  return table.rows.flatMap((row) => {
    const item = itemOfRow(row);
    if (!item) return [];
    const segments = { ...item.facts.segments, ...segmentsOf(row) };
    const absent = needed.find((name) => !Object.hasOwn(segments, segmentName(name)));
    if (absent !== undefined) problems.add(row, `Neither the file nor its case has "${absent}".`);
    const said = asText(row.cells[critiqueColumn] ?? '').trim();
    const rulings: Ruling[] = [];
    for (const { stage, cellsOf } of people) {
      for (const { rater: by, value } of cellsOf(row)) {
        const outcome = mapped(value, segments);
        if (isRuling(outcome)) rulings.push({ item, row, by, stage, outcome, critique: said });
        else if (outcome !== '' && !isNoAnswer(value))
          problems.add(row, `${quotedValue(value)} from ${by} is not mapped to pass or fail.`);
      }
    }
    for (const { judge: by, column } of judgeColumns) {
      const outcome = mapped(spelling(row.cells[column]), segments);
      const verdict = isRuling(outcome)
        ? { outcome, critique: hasPeople ? '' : said }
        : { outcome: 'error' as const, critique: asText(row.cells[column] ?? '') };
      rulings.push({ item, row, by, stage: 'recorded', ...verdict });
    }
    return rulings;
  });
}

function isRuling(label: string | undefined): label is Label['outcome'] {
  return label === 'pass' || label === 'fail';
}
