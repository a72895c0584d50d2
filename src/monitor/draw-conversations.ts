import { setImmediate } from 'node:timers/promises';
import { DAY, timeAfter } from '../core/time.ts';
import { type ConversationHead, headsBetween } from '../store/conversation-heads.ts';
import type { Store } from '../store/store.ts';
import { lotOf } from './online/assign.ts';

interface Drawing {
  /** ISO times. */
  from: string;
  to: string;
  most: number;
  /** Those of a page that may be drawn. */
  eligible(page: ConversationHead[]): ConversationHead[] | Promise<ConversationHead[]>;
}

/** A simple random sample, in random order. It takes the lowest lots, so a later draw mostly repeats it. */
export async function drawConversations(
  store: Store,
  { from, to, most, eligible }: Drawing,
): Promise<{ ids: string[]; population: number }> {
  let population = 0;
  let lowest: { id: string; lot: number }[] = [];
  for await (const page of headsBetween(store, from, to)) {
    const heads = await eligible(page);
    population += heads.length;
    lowest = [...lowest, ...heads.map((head) => ({ id: head.id, lot: lotOf(head) }))]
      .sort((a, b) => a.lot - b.lot)
      .slice(0, most);
    await setImmediate();
  }
  return { ids: lowest.map(({ id }) => id), population };
}

/** What a command's `--days` covers. A sender's clock may be ahead of ours. */
export const lastDays = (days: number) => ({ from: timeAfter(-days * DAY), to: timeAfter(DAY) });
