import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import type { RatingOptions } from '../../review/agreement/read-ratings.ts';
import type { RatingColumns } from '../../review/sheets/rating-cells.ts';
import { mapOption, sheetOption } from '../flags.ts';
import { commaList } from '../parse-values.ts';
import { perform } from '../perform.ts';

interface LayoutFlags {
  raters?: string[];
  item?: string;
  rater?: string;
  label?: string;
}

type Flags = LayoutFlags & Omit<RatingOptions, 'columns' | 'criterion'> & { criterionColumn?: string };

export function addAgreement(program: Command): void {
  const agreement = program
    .command('agreement')
    .description('measure how well raters agree, from any sheet of ratings')
    .argument('<file>', 'a CSV, Excel, JSON or YAML file')
    .addOption(
      new Option('--raters <a,b>', 'a column for each rater, and a row for each item')
        .argParser(commaList)
        .conflicts(['rater', 'label']),
    )
    .option('--item <column>', 'what was rated; needed with a row for each rating')
    .option('--rater <column>', 'with a row for each rating: who rated it')
    .option('--label <column>', 'with a row for each rating: the rating')
    .option('--criterion-column <column>', 'also list the criteria that raters disagree on most')
    .addOption(mapOption())
    .option('--labels <a,b>', 'the only labels; leave out any other value', commaList)
    .addOption(
      new Option('--scale <scale>', 'interval for scores')
        .choices(['nominal', 'interval'])
        .default('nominal'),
    )
    .addOption(sheetOption())
    .action(async (file: string, { criterionColumn, ...flags }: Flags) => {
      const { sheetAgreement } = await import('../../review/agreement/sheet-agreement.ts');
      const { presentAgreement } = await import('../present/agreement.ts');
      return perform(
        agreement,
        () => sheetAgreement(file, { ...flags, criterion: criterionColumn, columns: columnsOf(flags) }),
        presentAgreement,
      );
    });
}

function columnsOf({ raters = [], item, rater, label }: LayoutFlags): RatingColumns {
  if (raters.length > 1) return { kind: 'column-per-rater', raters };
  if (item && rater && label) return { kind: 'row-per-rating', rater, label };
  throw new UsageError('Say where the ratings are.', {
    remedy: 'Give two columns or more as --raters a,b, or all of --item, --rater and --label.',
  });
}
