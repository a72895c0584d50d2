import { randomBytes } from 'node:crypto';
import { UsageError } from '../../core/errors.ts';
import type { Queue } from '../../core/label.ts';
import { LARGEST_PANEL, OPEN_QUESTION } from '../../core/review-words.ts';
import { now } from '../../core/time.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { saveQueue } from '../../store/queues.ts';

const LONGEST_NAME = 200;

/** An empty queue. With no criteria it is an open-ended pass, which asks `OPEN_QUESTION`. */
export async function createQueue(
  { store }: Pick<Workspace, 'store'>,
  { name, criteria, reviewersPerItem }: Pick<Queue, 'name' | 'criteria' | 'reviewersPerItem'>,
): Promise<Queue> {
  if (name.trim() === '' || name.length > LONGEST_NAME || /\p{Cc}/u.test(name)) {
    throw new UsageError('A queue cannot have that name.', {
      remedy: `Give one line of 1 to ${LONGEST_NAME} characters.`,
    });
  }
  if (!Number.isInteger(reviewersPerItem) || reviewersPerItem < 1 || reviewersPerItem > LARGEST_PANEL) {
    throw new UsageError(`An item cannot have ${reviewersPerItem} reviewers.`, {
      remedy: `Choose from 1 to ${LARGEST_PANEL}.`,
    });
  }
  const queue: Queue = {
    id: `q${randomBytes(5).toString('hex')}`,
    name: name.trim(),
    criteria: criteria.length > 0 ? criteria : [OPEN_QUESTION],
    reviewersPerItem,
    createdAt: now(),
    createdBy: store.user,
  };
  if (await saveQueue(store, queue)) return queue;
  throw new UsageError(`There is already a queue "${queue.name}".`, { remedy: 'Choose another name.' });
}
