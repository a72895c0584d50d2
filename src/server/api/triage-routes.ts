import * as z from 'zod';
import { DEFAULT_DAYS } from '../../core/production.ts';
import { EDITORS, READERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import {
  type Backlog,
  type BacklogItem,
  FAILURE_KINDS,
  FAULTS,
  SEVERITIES,
  SOURCES,
} from '../../core/triage.ts';
import { draftCase } from './draft-routes.ts';
import { type Route, text } from './route.ts';

const share = { count: z.int(), of: z.int() };
const origin = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('conversation'), conversation: z.string() }),
  z.object({
    kind: z.literal('run'),
    run: z.string(),
    suite: z.string(),
    caseId: z.string(),
    sample: z.int(),
  }),
  z.object({ kind: z.literal('item'), item: z.string() }),
]);

const item = objectOf<BacklogItem>(
  {
    id: z.string(),
    kind: z.enum(FAILURE_KINDS),
    criterion: z.string(),
    rival: z.string().optional(),
    name: z.string().nullable(),
    title: z.string(),
    question: z.string(),
    fault: z.enum(FAULTS),
    severity: z.enum(SEVERITIES),
    status: z.enum(['open', 'reopened', 'quiet', 'closed']),
    openedAt: z.string(),
    closed: z.object({ at: z.string(), by: z.string() }).nullable(),
    reopenedAt: z.string().nullable(),
    count: z.int(),
    confirmed: z.int(),
    tallies: z.array(z.object({ source: z.enum(SOURCES), ...share, lower: z.number(), upper: z.number() })),
    trend: z
      .object({
        direction: z.enum(['rising', 'falling', 'unclear']),
        source: z.enum(SOURCES),
        recent: z.object(share),
        earlier: z.object(share),
      })
      .nullable(),
    segments: z.array(z.object({ name: z.string(), value: z.string(), count: z.int() })),
    agents: z.array(z.object({ name: z.string(), count: z.int() })),
    conflicts: z.array(z.string()),
    cases: z.array(
      z.object({ suite: z.string(), id: z.string(), state: z.enum(['draft', 'accepted', 'removed']) }),
    ),
    examples: z.array(
      z.object({
        origin,
        turn: z.int().optional(),
        critique: z.string(),
        expert: z.string().optional(),
        exchange: z.object({ input: z.string(), reply: z.string() }).optional(),
      }),
    ),
    withheld: z.int(),
  },
  'BacklogItem',
);

export const triageRoutes = {
  backlog: {
    method: 'get',
    path: '/api/triage',
    allow: READERS,
    summary: 'The backlog of failure modes, as the latest triage left it',
    input: z.strictObject({}),
    response: objectOf<Backlog>({
      version: z.literal(1),
      basis: z.object({ at: z.string(), days: z.int(), runs: z.array(z.string()) }).nullable(),
      items: z.array(item),
    }),
  },
  triage: {
    method: 'post',
    path: '/api/triage',
    allow: EDITORS,
    summary: 'Brings the backlog up to date',
    input: z.strictObject({ days: z.int().min(1).max(36_500).default(DEFAULT_DAYS) }),
    response: z.object({
      opened: z.array(z.string()),
      reopened: z.array(z.string()),
      warnings: z.array(z.string()),
    }),
  },
  backlogItem: {
    method: 'get',
    path: '/api/triage/items/{item}',
    allow: READERS,
    summary: 'One failure mode, whose examples come with the reply at fault',
    input: z.strictObject({ item: text }),
    response: item,
  },
  setItemStatus: {
    method: 'post',
    path: '/api/triage/items/{item}/status',
    allow: EDITORS,
    summary: 'Closes an item until its failure happens again, or opens it',
    input: z.strictObject({ item: text, reviewer: text, status: z.enum(['closed', 'open']) }),
    response: item,
  },
  exportBacklog: {
    method: 'post',
    path: '/api/triage/export',
    allow: READERS,
    summary: 'The backlog as Markdown, by default without patient text',
    input: z.strictObject({ withText: z.boolean().default(false) }),
    response: z.object({ markdown: z.string() }),
  },
  promote: {
    method: 'post',
    path: '/api/production/conversations/{conversation}/case',
    allow: EDITORS,
    summary: 'Drafts a must-pass case from a conversation that experts failed, for a person to approve',
    input: z.strictObject({
      conversation: text,
      reviewer: text,
      brief: z.boolean().optional().describe('A simulation brief, in place of a fixed case.'),
      suite: text.optional(),
      criterion: text.optional(),
      reply: z.int().min(1).optional().describe('The reply at fault, counting from 1.'),
      category: text.max(200).optional(),
    }),
    response: z.object({
      draft: draftCase,
      reply: z.int(),
      caughtBy: z.array(z.string()).describe('The criteria that fail the faulty reply in this case.'),
      doubts: z.array(z.string()).describe('Words of the draft that may yet identify someone.'),
      warnings: z.array(z.string()),
    }),
  },
} as const satisfies Record<string, Route>;
