import { UsageError } from '../../core/errors.ts';
import type { Item } from '../../core/label.ts';
import { count } from '../../core/words.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { aboutConversations, auditExport } from '../../store/audit.ts';
import { readMedia } from '../../store/cases.ts';
import { itemConversations } from '../../store/conversation-copies.ts';
import { readItems } from '../../store/items.ts';
import { waitingItems } from '../../store/queue-work.ts';
import { findQueue, readTasks } from '../../store/queues.ts';
import { reviewerNamed } from '../../store/reviewers.ts';
import type { Store } from '../../store/store.ts';
import { blindItem } from '../blind-item.ts';
import { itemText } from './item-text.ts';
import { type SheetItem, writeWorkbook } from './write-workbook.ts';

export interface ExportQueueOptions {
  queue: string;
  /** Leaves out the items that this person has labelled. */
  reviewer?: string;
  limit?: number;
}

const MOST_ITEMS = 5000;
const MOST_PICTURE_MEGABYTES = 50;

/** A blind workbook of the items that still want labels. */
export async function exportQueue({ store }: Pick<Workspace, 'store'>, options: ExportQueueOptions) {
  const queue = await findQueue(store, options.queue);
  const reviewer = options.reviewer === undefined ? undefined : await reviewerNamed(store, options.reviewer);
  const wanted = await waitingItems(store, queue, options.limit ?? MOST_ITEMS + 1, reviewer);
  if (wanted.length === 0) {
    throw new UsageError(
      `Nothing in "${queue.name}" waits for a label${reviewer ? ` from ${reviewer}` : ''}.`,
      { remedy: 'Choose another queue.' },
    );
  }
  if (wanted.length > MOST_ITEMS) throw tooLarge(count(MOST_ITEMS, 'item'));

  const asked = new Set(
    (await readTasks(store, queue.id, wanted)).map(({ item, criterion }) => item + criterion),
  );
  const items: SheetItem[] = [];
  let pictureBytes = 0;
  // In the order of their hashes: the queue's own order may put flagged items first.
  for (const item of await readItems(store, wanted.sort())) {
    const pictures = await picturesOf(store, item);
    for (const { bytes } of pictures) pictureBytes += bytes.length;
    if (pictureBytes > MOST_PICTURE_MEGABYTES * 2 ** 20)
      throw tooLarge(`${MOST_PICTURE_MEGABYTES} MB of pictures`);
    const criteria = queue.criteria.map(({ key }) => key).filter((key) => asked.has(item.id + key));
    items.push({ id: item.id, text: itemText(blindItem(item, criteria)), pictures, criteria });
  }
  const bytes = await writeWorkbook(queue, items);
  const conversations = aboutConversations(await itemConversations(store, wanted));
  await auditExport(store, 'queue', {
    format: 'workbook',
    queue: queue.id,
    items: items.length,
    ...conversations,
  });
  return { queue: queue.id, queueName: queue.name, items: items.length, bytes };
}

async function picturesOf(store: Store, { transcript }: Item): Promise<SheetItem['pictures']> {
  const images = transcript.messages.flatMap(({ images = [] }) => images);
  return Promise.all(
    images.map(
      async ({ hash, mediaType }) => (await readMedia(store, hash)) ?? { mediaType, bytes: new Uint8Array() },
    ),
  );
}

function tooLarge(most: string): UsageError {
  return new UsageError(`A workbook holds at most ${most}.`, { remedy: 'Take fewer items, with --limit.' });
}
