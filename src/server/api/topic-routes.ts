import * as z from 'zod';
import { READERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import type { Topic, TopicMap } from '../../core/topic.ts';
import { type Route, text } from './route.ts';

const topic = objectOf<Topic>({
  number: z.int(),
  name: z.string(),
  description: z.string(),
  conversations: z.int(),
  patients: z.int(),
  share: z.number(),
  lower: z.number(),
  upper: z.number(),
  cases: z.int().nullable(),
  examples: z.array(z.object({ conversation: z.string(), summary: z.string() })),
  points: z.array(z.object({ conversation: z.string(), x: z.number(), y: z.number() })),
});

const map = objectOf<TopicMap>({
  version: z.literal(1),
  tag: z.string().optional(),
  days: z.int(),
  population: z.int(),
  sampled: z.int(),
  errors: z.int(),
  unidentified: z.int(),
  cases: z.object({ total: z.int(), compared: z.int() }),
  by: z.string(),
  at: z.string(),
  minPatients: z.int(),
  trustsUnidentified: z.boolean(),
  topics: z.array(topic),
  hidden: z.int(),
});

export const topicRoutes = {
  topics: {
    method: 'get',
    path: '/api/topics',
    allow: READERS,
    summary: 'The topics that `countersign topics` last found, among all conversations or those with a tag',
    input: z.strictObject({ tag: text.optional() }),
    response: z.object({
      map: map.nullable(),
      tags: z.array(z.string()).describe('The tags that have topics of their own.'),
      proposal: z.string().optional().describe('For the tag `other`: YAML to paste into the taxonomy.'),
    }),
  },
  untestedTopics: {
    method: 'get',
    path: '/api/topics/untested',
    allow: READERS,
    summary: 'How many of the topics among all conversations have no test case',
    input: z.strictObject({}),
    response: z.object({ total: z.int() }),
  },
} as const satisfies Record<string, Route>;
