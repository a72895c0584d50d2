import { UsageError } from '../../core/errors.ts';
import type { CriterionKey, Item } from '../../core/label.ts';
import { count, listOf } from '../../core/words.ts';
import { findConversation } from '../../monitor/dashboard/conversation-pages.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { itemsOfConversation } from '../../store/conversation-copies.ts';
import { readQueuedVerdicts } from '../../store/triage-sources.ts';
import { readCriteria } from '../triage/read-criteria.ts';
import { readReviews } from '../triage/read-reviews.ts';

export interface ReviewedFailure {
  /** The conversation as the experts read it. */
  item: Item;
  /** The index of the reply at fault, where that is known. */
  turn: number | undefined;
  /** What they failed that reply on. */
  criteria: CriterionKey[];
  critique: string;
}

/** What experts failed in a conversation: under `criterion`, or else whatever came first. `reply` counts from 1. */
export async function reviewedFailure(
  workspace: Workspace,
  { conversation, criterion, reply }: { conversation: string; criterion?: string; reply?: number },
): Promise<ReviewedFailure> {
  const { store } = workspace;
  await findConversation(store, conversation);
  const items = await itemsOfConversation(store, conversation);
  const reviews = await readReviews(store, (await readCriteria(workspace)).versions, new Set(items));
  if (reviews.length === 0) {
    throw new UsageError('No expert has finished reviewing this conversation.', {
      remedy: 'Send it to review from its page in the web app, and have it labelled first.',
    });
  }
  const verdicts = await readQueuedVerdicts(store, items);
  const all = reviews.flatMap(({ item, rulings }) =>
    [...rulings].flatMap(([key, { outcome, critique }]) => {
      const flag = verdicts.findLast((each) => each.item === item.id && each.criterion === key);
      const flagged = flag?.outcome === 'fail' ? flag.turn : undefined;
      return outcome === 'fail'
        ? { item, key, critique, turn: item.transcript.turns.length === 1 ? 0 : flagged }
        : [];
    }),
  );
  const failed = all
    .filter(({ key }) => criterion === undefined || key === criterion || key.endsWith(`/${criterion}`))
    .sort((a, b) => (a.turn ?? Number.MAX_VALUE) - (b.turn ?? Number.MAX_VALUE));
  const first =
    failed.find(({ turn }) => turn === (reply ?? 0) - 1) ??
    failed.find(({ item }) => item.transcript.turns.length >= (reply ?? 1));
  if (!first && failed[0]) {
    throw new UsageError(
      `The experts read ${count(failed[0].item.transcript.turns.length, 'reply', 'replies')} of it.`,
      { remedy: 'Choose one of those.' },
    );
  }
  if (!first) {
    throw new UsageError(`Experts did not fail this conversation${criterion ? ` on "${criterion}"` : ''}.`, {
      remedy:
        all.length > 0
          ? `They failed it on ${listOf(all.map(({ key }) => key))}.`
          : 'Only a failure becomes a regression case. If its panel is tied, settle that first.',
    });
  }
  const turn = reply === undefined ? first.turn : reply - 1;
  const same = failed.filter(
    (each) => each.item === first.item && (each.turn === undefined || each.turn === first.turn),
  );
  return {
    item: first.item,
    turn,
    criteria: same.map(({ key }) => key),
    critique: [...new Set(same.flatMap(({ critique }) => critique || []))].join('\n'),
  };
}
