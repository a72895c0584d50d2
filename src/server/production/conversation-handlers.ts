import { HTTPException } from 'hono/http-exception';
import { UnavailableError, UsageError } from '../../core/errors.ts';
import { REJECTIONS, TRACE_GAPS } from '../../core/span.ts';
import type { Image } from '../../core/transcript.ts';
import { Delivery } from '../../monitor/ingest/delivery.ts';
import { storeLogged } from '../../monitor/ingest/logged-conversation.ts';
import { listConversations } from '../../store/conversation-list.ts';
import { readConversations } from '../../store/conversations.ts';
import { ingestionCounts } from '../../store/ingestion-counts.ts';
import type { conversationRoutes } from '../api/conversation-routes.ts';
import type { Handlers } from '../api/types.ts';

export const conversationHandlers: Handlers<typeof conversationRoutes> = {
  async conversations({ store }, query) {
    const { total, ids } = await listConversations(store, query);
    return { total, items: await readConversations(store, ids) };
  },

  async addConversation(workspace, logged) {
    const delivery = new Delivery();
    const messages = logged.messages.map(({ images, ...message }) => ({
      ...message,
      images: images?.map((url) => imageAt(url, delivery)),
    }));
    const [stored] = await storeLogged(workspace, [{ ...logged, messages }], delivery).catch((error) => {
      throw error instanceof UnavailableError ? new HTTPException(503, { message: error.message }) : error;
    });
    if (stored) return { id: stored.id };
    throw new HTTPException(410, {
      message: 'This conversation or its patient was erased, so it was not stored.',
    });
  },

  async ingestion({ store }) {
    const { traces, rejected } = await ingestionCounts(store);
    return {
      traces: traces.map((row) => ({
        ...row,
        problem: row.state === 'assembled' ? undefined : TRACE_GAPS[row.state],
      })),
      rejected: rejected.map((row) => ({ ...row, problem: REJECTIONS[row.reason] })),
    };
  },
};

function imageAt(url: string, delivery: Delivery): Image {
  const image = delivery.addImage(url);
  if (image) return image;
  throw new UsageError('An image is not a PNG, JPEG, GIF or WebP.', {
    remedy: 'Send it as a data URL: other URLs are never fetched.',
  });
}
