import { transcriptOf } from '../../core/result.ts';
import { tagKey } from '../../core/taxonomy.ts';
import type { BacklogItem } from '../../core/triage.ts';
import { caseItem, plannedKey, readRunItem } from '../../review/run-item.ts';
import { itemsOfConversation } from '../../store/conversation-copies.ts';
import { recordReveals } from '../../store/labels.ts';
import { reviewerNamed } from '../../store/reviewers.ts';
import { findRun } from '../../store/runs.ts';
import { inTransaction, type Store } from '../../store/store.ts';
import { holdStored } from '../../store/while-stored.ts';
import type { Output, RouteName } from '../api/types.ts';

/** The verdicts of one review item, or of one conversation and so of every item that is made from it. */
type Read = { criteria: string[] } & ({ item: string } | { conversation: string });

/**
 * The pages that show a reply together with its verdicts. Lists are left out: a run's page holds one, and is also
 * where a reviewer goes to start a queue.
 */
const VERDICTS_IN: { [Name in RouteName]?: (output: Output<Name>, store: Store) => Promise<Read[]> } = {
  async case({ run: id, suite, case: testCase, criteria, samples }, store) {
    const run = await findRun(store, id);
    return samples.flatMap(({ side, sample, answer, verdicts }) => {
      const transcript = transcriptOf(answer);
      if (!transcript) return [];
      const { id: item } = caseItem(run, testCase, { side, suite, caseId: testCase.id, sample }, transcript);
      const graded = criteria.filter(({ name }) => verdicts.some(({ criterion }) => criterion === name));
      return { item, criteria: graded.map(plannedKey) };
    });
  },
  conversationDetail: async ({ conversation, verdicts, tags }) => [
    {
      conversation: conversation.id,
      criteria: [...verdicts.map(({ criterion }) => criterion), ...tags.map(tagKey)],
    },
  ],
  backlogItem: inExamples,
  setItemStatus: inExamples,
};

/** Ends a person's blindness to the verdicts in a route's answer. Call it before that is sent. */
export async function recordVerdictsRead<Name extends RouteName>(
  outer: Store,
  name: string,
  route: Name,
  output: Output<Name>,
): Promise<void> {
  const all = ((await VERDICTS_IN[route]?.(output, outer)) ?? []).filter(
    ({ criteria }) => criteria.length > 0,
  );
  if (all.length === 0) return;
  const reviewer = await reviewerNamed(outer, name);
  await inTransaction(outer, async (store) => {
    for (const read of all) {
      const items = 'item' in read ? [read.item] : await withCopies(store, read.conversation);
      await recordReveals(
        store,
        items.flatMap((item) => read.criteria.map((criterion) => ({ item, criterion, reviewer }))),
      );
    }
  });
}

async function withCopies(store: Store, conversation: string): Promise<string[]> {
  if ((await holdStored(store, [conversation])).size === 0) return [];
  return [conversation, ...(await itemsOfConversation(store, conversation))];
}

async function inExamples({ criterion, rival, examples }: BacklogItem, store: Store): Promise<Read[]> {
  const criteria = [criterion, rival].flatMap((key) => key || []);
  const all: Read[] = [];
  for (const { origin, exchange } of examples) {
    if (origin.kind !== 'run') all.push({ ...origin, criteria });
    // Without an exchange, its run has been deleted or had no reply.
    else if (exchange) {
      const found = await readRunItem(store, await findRun(store, origin.run), {
        ...origin,
        side: 'candidate',
      });
      if (found) all.push({ item: found.item.id, criteria });
    }
  }
  return all;
}
