import type { ImportedAnswers } from '../../core/imported-answers.ts';
import { answersText } from '../../core/imported-answers.ts';
import { count, listOf, shellWord } from '../../core/words.ts';
import type { ImportedLabels } from '../../review/imported/import-labels.ts';
import { wrap } from '../terminal.ts';
import { presentWarning, sentences } from './text.ts';

export function presentWorkbook({
  queueName,
  items,
  file,
}: {
  queueName: string;
  items: number;
  file: string;
}): string {
  return wrap(
    `Wrote ${count(items, 'item')} of "${queueName}" to ${file}. It holds patient text. When it comes back, run \`countersign review import ${shellWord(file)} --reviewer NAME\`.`,
  );
}

export function presentAnswers(imported: ImportedAnswers): string {
  return [answersText(imported), ...imported.warnings.map(presentWarning)].join('\n');
}

export function presentImportedLabels(imported: ImportedLabels): string {
  const { criterion, question, items, reviewers, labels, changed, judges, drawn } = imported;
  return sentences([
    `Read ${count(items, 'item')} for ${criterion}, where pass means yes to "${question}"`,
    labels > 0 &&
      `${count(labels, 'label')} from ${listOf(reviewers)}: ${changed === labels ? 'all' : changed || 'none'} new or changed.`,
    ...judges.map(
      ({ judge, verdicts, errors }) =>
        `${count(verdicts, 'verdict')} from ${judge}${errors > 0 ? `, with ${count(errors, 'error')}: answers that are not mapped to pass or fail` : ''}.`,
    ),
    labels > 0 &&
      drawn === 'unknown' &&
      'They count as picked by hand, so they can tune a judge but not validate it. If they are a random sample, or a whole set that no verdict helped to choose, import them again with --drawn.',
    `Compare with \`countersign align ${shellWord(criterion)}${judges.length > 0 ? ' --recorded' : ''}\`.`,
  ]);
}
