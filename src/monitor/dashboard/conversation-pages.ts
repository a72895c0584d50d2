import type { Conversation } from '../../core/conversation.ts';
import { NotFoundError, UsageError } from '../../core/errors.ts';
import { openTagger } from '../../runs/open-tagger.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { queuesHolding } from '../../store/conversation-copies.ts';
import { type ConversationQuery, listConversations } from '../../store/conversation-list.ts';
import { readConversations } from '../../store/conversations.ts';
import { erasedAmong } from '../../store/erasure/erased-ids.ts';
import { readFailed, readOnlineVerdicts } from '../../store/online-verdicts.ts';
import { readSpans } from '../../store/spans.ts';
import type { Store } from '../../store/store.ts';
import { readTags } from '../../store/tags.ts';
import { assign } from '../online/assign.ts';
import { monitorOpener } from '../online/open-monitors.ts';
import { queueForReview } from '../online/production-queue.ts';

const EXCERPT = 200;
const LEAD = 40;

export async function conversationSummaries(store: Store, query: ConversationQuery) {
  const { total, ids } = await listConversations(store, query);
  const [failed, tags] = [await readFailed(store, ids), await readTags(store, ids)];
  const items = (await readConversations(store, ids)).map((conversation) => {
    const { id, source, startedAt, transcript, feedback } = conversation;
    const excerpt = excerptOf(conversation, query.search);
    return {
      id,
      source,
      startedAt,
      excerpt,
      replies: transcript.turns.length,
      feedback: feedback.length,
      failed: failed.filter((each) => each.conversation === id).map(({ criterion }) => criterion),
      tags: tags.get(id) ?? [],
    };
  });
  return { total, items };
}

/** Around the first match, or else the opening. */
function excerptOf({ transcript }: Conversation, search = ''): string {
  const texts = transcript.messages.filter(({ role }) => role !== 'system').map(({ content }) => content);
  const placeIn = (text: string) => text.toLowerCase().indexOf(search.toLowerCase());
  const text = texts.find((each) => each !== '' && placeIn(each) >= 0) ?? '';
  const start = Math.max(0, placeIn(text) - LEAD);
  return `${start > 0 ? '…' : ''}${text.slice(start, start + EXCERPT)}`;
}

export async function conversationDetail(store: Store, id: string) {
  return {
    conversation: await findConversation(store, id),
    verdicts: (await readOnlineVerdicts(store, id)).map(({ criterion, outcome, critique, turn }) => ({
      criterion,
      outcome,
      critique,
      turn,
    })),
    tags: (await readTags(store, [id])).get(id) ?? [],
    queues: await queuesHolding(store, id),
    spans: await readSpans(store, id),
  };
}

/** As a person's pick, so that its labels never count as a random sample. */
export async function sendToReview(workspace: Workspace, id: string): Promise<void> {
  const conversation = await findConversation(workspace.store, id);
  const monitors = await monitorOpener(workspace)();
  if (assign(monitors, conversation).length === 0 || conversation.transcript.turns.length === 0) {
    throw new UsageError(
      'Reviewers would have nothing to answer: it has no reply, or no monitored criterion applies.',
      {
        remedy: 'Add a monitor whose rubrics cover it.',
      },
    );
  }
  const tagger = workspace.project.config.tags && (await openTagger(workspace));
  await queueForReview({ store: workspace.store, monitors, tagger }, [conversation], { kind: 'picked' });
}

export async function findConversation(store: Store, id: string): Promise<Conversation> {
  const [conversation] = await readConversations(store, [id]);
  if (conversation) return conversation;
  const isErased = (await erasedAmong(store, [id])).size > 0;
  throw new NotFoundError(isErased ? 'This conversation was erased.' : 'There is no such conversation.', {
    remedy: isErased ? 'The audit trail says when.' : 'It may have passed the retention period.',
  });
}
