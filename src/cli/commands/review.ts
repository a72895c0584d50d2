import type { Command } from 'commander';
import { addAdjudicate, addCreate, addDraft, addListAndShow, addSeed } from './review-queues.ts';
import { addReviewExport, addReviewImport, addReviewImportLabels } from './review-sheets.ts';

/** Each adds its own commands to the group. */
const SUBCOMMANDS: ((review: Command) => void)[] = [
  addCreate,
  addListAndShow,
  addAdjudicate,
  addDraft,
  addReviewExport,
  addReviewImport,
  addReviewImportLabels,
  addSeed,
];

export function addReview(program: Command): void {
  const review = program
    .command('review')
    .description('draw replies for experts to label, and follow their work');
  for (const add of SUBCOMMANDS) add(review);
}
