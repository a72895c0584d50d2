import { randomUUID } from 'node:crypto';
import type { Feedback, NewConversation } from '../../core/conversation.ts';
import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import { later, now } from '../../core/time.ts';
import type { Image, Message, ReadImage, Step, Turn, Usage } from '../../core/transcript.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readConversations, saveConversations } from '../../store/conversations.ts';
import { inIngestion, lockArrivals } from '../../store/in-ingestion.ts';
import { keepImages } from '../../store/production-media.ts';
import type { Store } from '../../store/store.ts';
import { keepOutErased } from '../privacy/keep-out-erased.ts';
import { redactConversation } from '../privacy/redact-conversation.ts';
import { replyOf } from './assemble/dialogue-of.ts';
import { announceChange } from './changes.ts';
import type { Delivery } from './delivery.ts';
import { feedbackSegments } from './feedback-segments.ts';
import { intakeOf } from './intake.ts';
import { readMessage } from './read/read-message.ts';
import { readMetadata } from './read/read-metadata.ts';

/** The `type` of a message's part. A list of anything else is the message's data. */
const PART = /text$|image|file|audio|^tool[_-]|^reasoning$|^thinking$/;

export interface LoggedMessage {
  role: Message['role'];
  /** Text, a list of parts as the providers write them, or any other JSON. */
  content: Json;
  images?: Image[];
  steps?: Step[];
  usage?: Usage;
  latencyMs?: number;
}

/** A whole conversation as the application recorded it. */
export interface LoggedConversation {
  id?: string;
  source: string;
  subject?: string;
  metadata?: JsonObject;
  messages: LoggedMessage[];
  context?: Json;
  feedback?: Feedback[];
  startedAt?: string;
  endedAt?: string;
}

/** Redacts and stores conversations, each in place of any with its id. Resolves with those that were not erased. */
export async function storeLogged(
  workspace: Pick<Workspace, 'project' | 'store'>,
  logged: LoggedConversation[],
  delivery: Delivery,
): Promise<NewConversation[]> {
  const { redact } = await intakeOf(workspace);
  const given = logged.map((item) => conversationOf(item, delivery));
  const conversations = await redact((redactor) => given.map((item) => redactConversation(item, redactor)));
  const readImage: ReadImage = async ({ hash }) => delivery.images.get(hash) as Uint8Array;
  const kept = await inIngestion(workspace.store, async (store) => {
    await lockArrivals(
      store,
      'conversation',
      conversations.map(({ id }) => id),
    );
    await keepTimes(store, conversations, logged);
    const refused = await keepOutErased(
      store,
      conversations.map(({ id, subject, startedAt }) => ({
        id,
        conversation: id,
        subject,
        start: Date.parse(startedAt),
      })),
    );
    const wanted = conversations.filter(({ id }) => !refused.has(id));
    for (const { id, transcript } of wanted)
      await keepImages(
        store,
        id,
        transcript.messages.flatMap(({ images }) => images ?? []),
        readImage,
      );
    await saveConversations(store, wanted);
    return wanted;
  });
  announceChange(workspace.store);
  return kept;
}

/** Fills in the times that a sender left out from the stored version. One that has grown since is going on now. */
async function keepTimes(store: Store, conversations: NewConversation[], logged: LoggedConversation[]) {
  const undated = conversations.filter((_, at) => !(logged[at]?.startedAt && logged[at].endedAt));
  const stored = await readConversations(
    store,
    undated.map(({ id }) => id),
  );
  const byId = new Map(stored.map((each) => [each.id, each]));
  for (const [at, conversation] of conversations.entries()) {
    const earlier = byId.get(conversation.id);
    if (!earlier) continue;
    if (logged[at]?.startedAt === undefined) conversation.startedAt = earlier.startedAt;
    if (logged[at]?.endedAt !== undefined) continue;
    const hasGrown = conversation.transcript.messages.length > earlier.transcript.messages.length;
    conversation.endedAt = hasGrown ? now() : later(conversation.endedAt, earlier.endedAt);
  }
}

function conversationOf(logged: LoggedConversation, delivery: Delivery): NewConversation {
  const { source, context, feedback = [], startedAt, endedAt } = logged;
  const own = readMetadata(Object.entries(logged.metadata ?? {}));
  const turns: Turn[] = [];
  const messages = logged.messages.map(
    ({ role, content, images = [], steps = [], usage, latencyMs }, index) => {
      const isParts =
        Array.isArray(content) && content.every((part) => isObject(part) && PART.test(String(part.type)));
      const { text, data } = replyOf(content);
      const read = isParts
        ? readMessage({ role, fields: { content } }, delivery)
        : { content: text, images: [] };
      if (role === 'assistant')
        turns.push({ message: index, data: isParts ? undefined : data, steps, usage, latencyMs });
      const all = [...(read?.images ?? []), ...images];
      return { role, content: read?.content ?? '', images: all.length > 0 ? all : undefined };
    },
  );
  const timeOf = (time: string | undefined) => new Date(time ?? Date.now()).toISOString();
  return {
    id: logged.id ?? own.thread ?? randomUUID(),
    source,
    subject: logged.subject ?? own.subject,
    segments: { ...feedbackSegments(feedback), ...own.metadata },
    transcript: { messages, turns, origin: 'live' },
    context,
    feedback,
    startedAt: timeOf(startedAt ?? endedAt),
    endedAt: timeOf(endedAt ?? startedAt),
  };
}
