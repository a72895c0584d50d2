import { UsageError } from '../../core/errors.ts';
import { readTable } from '../../project/tables/read-table.ts';
import { placeOf, type Row, type Table } from '../../project/tables/table.ts';
import {
  columnNames,
  nameReader,
  type RatingColumns,
  ratingCells,
  requireDistinctColumns,
} from '../sheets/rating-cells.ts';
import { isNoAnswer } from '../sheets/typed-answers.ts';
import { rowSegments, segmentsNamedBy, spelling, type ValueRule, valueMap } from '../sheets/value-map.ts';
import type { Rating, Scale } from './measure-agreement.ts';

export interface RatingOptions {
  columns: RatingColumns;
  /** The column that names each row's item. Without it, each row is an item. */
  item?: string;
  /** The column that names each row's criterion. */
  criterion?: string;
  sheet?: string;
  map?: ValueRule[];
  /** The only labels, after mapping. Any other value is left out. */
  labels?: string[];
  scale: Scale;
}

export interface SheetRatings {
  ratings: Rating[];
  /** The rows of the values that were neither blank nor a label. */
  leftOut: number[];
}

interface RowRating extends Rating {
  row: Row;
  isMapped: boolean;
}

const PROSE = /.{61}|(?:\S+ ){3}.*[.?!]$/s;

export async function readRatings(file: string, options: RatingOptions): Promise<SheetRatings> {
  const { columns, item, sheet, labels, scale } = options;
  const landmarks = [...columnNames(columns), ...(item === undefined ? [] : [item])];
  const table = await readTable(file, { landmarks, sheet });
  requireDistinctColumns(table, landmarks);
  const all = ratingsOf(table, options);
  const only = labels && new Set(labels.map(spelling));
  const stray = strayProse(all);
  const isLabel = ({ label, isMapped }: RowRating) =>
    only ? only.has(label) : isMapped || !(isNoAnswer(label) || stray.has(label));

  const ratings = all.filter(isLabel);
  refuseContradictions(table, ratings);
  const word = scale === 'interval' && ratings.find(({ label }) => !Number.isFinite(Number(label)));
  if (word) {
    throw new UsageError('A rating is not a number.', {
      place: placeOf(table, word.row),
      remedy: 'Give it one with --map, or leave out --scale interval.',
    });
  }
  return {
    // In the order of the columns, whichever of them the first row leaves blank.
    ratings: ratings.sort((a, b) => landmarks.indexOf(a.rater) - landmarks.indexOf(b.rater)),
    leftOut: all.filter((rating) => !isLabel(rating)).map(({ row }) => row.number),
  };
}

function ratingsOf(table: Table, { columns, item, criterion, map = [] }: RatingOptions): RowRating[] {
  const cellsOf = ratingCells(table, columns);
  const itemOf = item === undefined ? ({ number }: Row) => String(number) : nameReader(table, item);
  const criterionOf = criterion === undefined ? () => '' : nameReader(table, criterion);
  const segmentsOf = rowSegments(table, segmentsNamedBy(map));
  const mapped = valueMap(map);
  return table.rows.flatMap((row) =>
    cellsOf(row).flatMap(({ rater, value }) => {
      const label = mapped(value, segmentsOf(row));
      if (label === '') return [];
      return {
        row,
        item: itemOf(row),
        criterion: criterionOf(row),
        rater,
        label: label ?? value,
        isMapped: label !== undefined,
      };
    }),
  );
}

/** Sentences that only one rater ever gave, as a judge does when it ignores its instructions. */
function strayProse(ratings: Rating[]): Set<string> {
  const raters = new Map<string, Set<string>>();
  for (const { label, rater } of ratings) raters.set(label, (raters.get(label) ?? new Set()).add(rater));
  return new Set([...raters].flatMap(([label, { size }]) => (size === 1 && PROSE.test(label) ? label : [])));
}

function refuseContradictions(table: Table, ratings: RowRating[]): void {
  const seen = new Map<string, RowRating>();
  for (const rating of ratings) {
    const key = [rating.criterion, rating.item, rating.rater].join('\0');
    const earlier = seen.get(key) ?? rating;
    seen.set(key, earlier);
    if (earlier.label === rating.label) continue;
    throw new UsageError(
      `This rater gave the same item another label in ${table.unit} ${earlier.row.number}.`,
      {
        place: placeOf(table, rating.row),
        remedy:
          'Remove one of them. If they answer different questions, name that column with --criterion-column.',
      },
    );
  }
}
