import * as z from 'zod';
import type { Conversation, Feedback } from '../../core/conversation.ts';
import { READERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { json, jsonObject, step, transcript } from '../../core/schemas/transcript.ts';
import { pageOf, paging, type Route, text } from './route.ts';

const feedback = objectOf<Feedback>({
  key: z.string(),
  score: z.number().optional(),
  value: json.optional(),
  comment: z.string().optional(),
  correction: json.optional(),
});

export const conversation = objectOf<Conversation>(
  {
    id: z.string(),
    source: z.string(),
    subject: z.string().optional(),
    segments: jsonObject,
    transcript,
    context: json.optional(),
    feedback: z.array(feedback),
    startedAt: z.string(),
    endedAt: z.string(),
    changedAt: z.string(),
  },
  'Conversation',
);

const time = z.iso.datetime({ offset: true });

const loggedUsage = z.object({
  inputTokens: z.number(),
  cachedTokens: z.number().default(0),
  outputTokens: z.number(),
  cost: z.number().nullable().default(null).describe('In US dollars.'),
});

const loggedConversation = z.strictObject({
  id: z.string().min(1).optional().describe('Your own id. Posting it again replaces the conversation.'),
  source: text.min(1).max(200).default('app'),
  subject: z.string().min(1).optional().describe('The patient’s id, which is stored as a pseudonym.'),
  metadata: jsonObject.optional().describe('Becomes segments. `version` is the application’s.'),
  messages: z
    .array(
      z.strictObject({
        role: z.enum(['system', 'user', 'assistant']),
        content: json.describe('Text, a list of parts as the providers write them, or any other JSON.'),
        images: z.array(z.string()).optional().describe('Data URLs.'),
        steps: z.array(step).optional(),
        usage: loggedUsage.optional(),
        latencyMs: z.number().optional(),
      }),
    )
    .min(1),
  context: json.optional(),
  feedback: z.array(feedback).optional(),
  startedAt: time.optional(),
  endedAt: time.optional(),
});

export const conversationFilter = {
  source: text.optional(),
  subject: text.optional().describe('A pseudonym.'),
  search: text.optional().describe('Text that a message holds, in any letter case.'),
  version: text.optional(),
  tag: text.optional(),
  outcome: z
    .enum(['fail', 'error'])
    .optional()
    .describe('Some criterion gave it. Beside `criterion`, the default is `fail`.'),
  criterion: text.optional(),
  feedback: z.enum(['any', 'low']).optional().describe('`low` is a mean score under 0.5.'),
};

export const conversationRoutes = {
  conversations: {
    method: 'get',
    path: '/api/conversations',
    allow: READERS,
    summary: 'Conversations from production, the newest first',
    input: z.strictObject({ ...conversationFilter, ...paging }),
    response: pageOf(conversation),
  },
  addConversation: {
    method: 'post',
    path: '/api/conversations',
    allow: ['ingest'],
    summary: 'Stores a whole conversation, or a single call',
    input: loggedConversation,
    response: z.object({ id: z.string() }),
  },
  ingestion: {
    method: 'get',
    path: '/api/ingestion',
    allow: READERS,
    summary:
      'The traces that have arrived, why any is not in a conversation, and the spans that were rejected',
    input: z.strictObject({}),
    response: z.object({
      traces: z.array(
        z.object({
          source: z.string(),
          state: z.enum(['assembled', 'waiting', 'no-content', 'steps-only']),
          traces: z.int(),
          spans: z.int(),
          lastAt: z.string(),
          problem: z.string().optional(),
        }),
      ),
      rejected: z.array(
        z.object({ reason: z.string(), spans: z.int(), lastAt: z.string(), problem: z.string() }),
      ),
    }),
  },
} as const satisfies Record<string, Route>;
