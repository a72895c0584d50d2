import { UsageError } from '../../core/errors.ts';
import { type Label, type Queue, questionHash, type ReviewCriterion } from '../../core/label.ts';
import { now } from '../../core/time.ts';
import { readItems } from '../../store/items.ts';
import { addLabels, recordReveals } from '../../store/labels.ts';
import { readTasks } from '../../store/queues.ts';
import type { Store } from '../../store/store.ts';
import { type BlindItem, blindItem } from '../blind-item.ts';
import { readPanels } from '../references.ts';
import type { Desk, LabelAnswer } from './desk.ts';
import { queuePanels } from './queue-status.ts';

/** A panel that split evenly. The judge's verdict is no part of it, since the ruling will be used to test the judge. */
export interface Tie {
  item: BlindItem;
  criterion: ReviewCriterion;
  labels: Pick<Label, 'reviewer' | 'outcome' | 'critique'>[];
}

async function tiedPanels(store: Store, queue: Queue) {
  return (await queuePanels(store, queue)).flatMap(({ criterion, panels }) =>
    panels.filter(({ standing }) => standing === 'tied').map((panel) => ({ ...panel, criterion })),
  );
}

/** The tie at `offset`, counting round. Whoever reads it can no longer label that item blind. */
export async function openTie(
  { store, queue, reviewer }: Desk,
  offset: number,
): Promise<{ total: number; tie: Tie | null }> {
  const ties = await tiedPanels(store, queue);
  const panel = ties[offset % ties.length];
  const [item] = await readItems(store, panel ? [panel.item] : []);
  if (!panel || !item) return { total: ties.length, tie: null };
  const { criterion } = panel;
  await recordReveals(store, [{ item: item.id, criterion: criterion.key, reviewer }]);
  const labels = panel.labels
    .filter(({ stage }) => stage === 'blind')
    .map((label) => ({ reviewer: label.reviewer, outcome: label.outcome, critique: label.critique }));
  return { total: ties.length, tie: { item: blindItem(item, [criterion.key]), criterion, labels } };
}

export async function settleTie(
  { store, queue, reviewer }: Desk,
  ruling: LabelAnswer & { item: string },
): Promise<void> {
  const { item, criterion, outcome } = ruling;
  const asked = queue.criteria.find(({ key }) => key === criterion);
  const isQueued = (await readTasks(store, queue.id, [item])).length > 0;
  const [panel] = asked && isQueued ? await readPanels(store, asked, item) : [];
  if (!asked || panel?.standing !== 'tied') {
    throw new UsageError(`The panel is not tied on that item under "${criterion}".`, {
      remedy: 'Someone may have settled it already. Go on to the next tie.',
    });
  }
  const critique = ruling.critique.trim();
  if (critique === '') throw new UsageError('The reason is empty.', { remedy: 'Say what decided it.' });
  const question = questionHash(asked);
  const at = now();
  await addLabels(store, [
    { item, criterion, question, reviewer, stage: 'adjudicated', outcome, critique, at },
  ]);
}
