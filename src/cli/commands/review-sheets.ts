import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import type { ImportLabelsOptions } from '../../review/imported/import-labels.ts';
import type { ExportQueueOptions } from '../../review/sheets/export-queue.ts';
import type { RatingColumns } from '../../review/sheets/rating-cells.ts';
import { mapOption, queueArgument, sheetOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { commaList, wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentAnswers, presentImportedLabels, presentWorkbook } from '../present/sheets.ts';
import { workbookOption, writeWorkbook } from '../write-workbook.ts';

export function addReviewExport(review: Command): void {
  const command = review
    .command('export')
    .description('write a blind Excel workbook of the items that want labels')
    .addArgument(queueArgument())
    .addOption(workbookOption())
    .option('--reviewer <name>', 'leave out the items that this person has labelled')
    .option('--limit <n>', 'write at most this many items', wholeNumber(1, 1e9))
    .action(async (queue: string, { out, ...flags }: Omit<ExportQueueOptions, 'queue'> & { out: string }) => {
      const { exportQueue } = await import('../../review/sheets/export-queue.ts');
      return perform(
        command,
        inWorkspace((workspace) =>
          writeWorkbook(workspace.store, out, () => exportQueue(workspace, { ...flags, queue })),
        ),
        presentWorkbook,
      );
    });
}

export function addReviewImport(review: Command): void {
  const command = review
    .command('import')
    .description('take back the answers in a workbook from `review export`')
    .argument('<file>', 'the workbook, or its items saved as CSV')
    .requiredOption('--reviewer <name>', 'who answered')
    .action(async (file: string, { reviewer }: { reviewer: string }) => {
      const { importAnswers } = await import('../../review/sheets/import-answers.ts');
      return perform(
        command,
        inWorkspace((workspace) => importAnswers(workspace, { file, reviewer })),
        presentAnswers,
      );
    });
}

type LabelFlags = Omit<ImportLabelsOptions, 'file' | 'columns' | 'id'> & {
  item?: string;
  raters?: string[];
  rater?: string;
  label?: string;
};

export function addReviewImportLabels(review: Command): void {
  const command = review
    .command('import-labels')
    .description('add labels and judges’ verdicts that were made elsewhere')
    .argument('<file>', 'a CSV, Excel, JSON or YAML file')
    .requiredOption('--criterion <name>', 'the criterion that they answer')
    .addOption(
      new Option('--raters <a,b>', 'a column for each expert')
        .argParser(commaList)
        .conflicts(['rater', 'label']),
    )
    .option('--rater <column>', 'with a row for each label: who gave it')
    .option('--label <column>', 'with a row for each label: the label')
    .option('--adjudicated <column>', 'the label that settles a tie')
    .option('--judges <a,b>', 'a column for each recorded judge', commaList)
    .option('--critique <column>', 'the reason for the label')
    .addOption(mapOption())
    .option('--item <column>', 'the id of what was labelled (default: id)')
    .addOption(new Option('--input <column>', 'what the user said').conflicts('run'))
    .option('--reply <column>', 'the reply that was labelled')
    .option('--run <run>', 'the ids are those of this run’s cases')
    .addOption(
      new Option('--suite <name>', 'the run’s suite, where it has several').implies({ run: 'latest' }),
    )
    .option('--source <name>', 'joins files that have ids but no text (default: the file’s name)')
    .addOption(
      new Option('--drawn <how>', 'the rows are a random sample, or the whole').choices(['random', 'whole']),
    )
    .addOption(sheetOption())
    .action(async (file: string, { item, ...flags }: LabelFlags) => {
      const options = { ...flags, file, id: item, columns: columnsOf(flags) };
      const { importLabels } = await import('../../review/imported/import-labels.ts');
      return perform(
        command,
        inWorkspace((workspace) => importLabels(workspace, options)),
        presentImportedLabels,
      );
    });
}

function columnsOf({ raters, rater, label, adjudicated, judges }: LabelFlags): RatingColumns {
  if (rater && label) return { kind: 'row-per-rating', rater, label };
  if (!rater && !label && (raters || adjudicated || judges))
    return { kind: 'column-per-rater', raters: raters ?? [] };
  throw new UsageError('Say where the labels are.', {
    remedy: 'Give --raters, or both --rater and --label, or --judges.',
  });
}
