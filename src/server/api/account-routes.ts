import * as z from 'zod';
import type { ApiToken, ListedPerson } from '../../core/person.ts';
import { EDITORS, ROLES, SCOPES } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { type Route, text } from './route.ts';

const roles = z.array(z.enum(ROLES));
const scope = z.enum(SCOPES);
const maybe = z.string().nullable();
const person = text.describe('Their id or name.');
const nothing = z.object({});
const ADMIN = ['admin'] as const;

const listedPerson = objectOf<ListedPerson>({
  id: z.string(),
  name: z.string(),
  roles,
  joinedAt: maybe,
  signsInWith: maybe,
  invitedUntil: maybe,
  sessions: z.int(),
});

const token = objectOf<ApiToken>(
  {
    id: z.string(),
    name: z.string(),
    scope,
    createdAt: z.string(),
    createdBy: z.string(),
    expiresAt: maybe,
    usedAt: maybe,
    revokedAt: maybe,
  },
  'ApiToken',
);

export const accountRoutes = {
  me: {
    method: 'get',
    path: '/api/me',
    allow: [...ROLES, ...SCOPES],
    summary: 'Who is calling, and what they may call',
    input: z.strictObject({}),
    response: z.object({
      person: z.object({ id: z.string(), name: z.string(), roles }).nullable(),
      may: z.array(z.string()).describe('Operation ids.'),
      launcher: z
        .string()
        .optional()
        .describe('Without accounts: what to type for `countersign`, with the server’s `--config`.'),
    }),
  },
  people: {
    method: 'get',
    path: '/api/people',
    allow: ADMIN,
    summary: 'Everyone who has an account or an invitation',
    input: z.strictObject({}),
    response: z.object({ items: z.array(listedPerson) }),
  },
  invitePerson: {
    method: 'post',
    path: '/api/people',
    allow: ADMIN,
    summary: 'Invites someone who has never signed in, labelled or signed here',
    input: z.strictObject({ name: text, roles }),
    response: z.object({ name: z.string(), path: z.string(), expiresAt: z.string() }),
  },
  setRoles: {
    method: 'post',
    path: '/api/people/{person}/roles',
    allow: ADMIN,
    summary: 'Replaces someone else’s roles',
    input: z.strictObject({ person, roles }),
    response: nothing,
  },
  removePerson: {
    method: 'post',
    path: '/api/people/{person}/remove',
    allow: ADMIN,
    summary: 'Ends someone else’s roles, sessions and invitation',
    input: z.strictObject({ person }),
    response: nothing,
  },
  signOutPerson: {
    method: 'post',
    path: '/api/people/{person}/sign-out',
    allow: ADMIN,
    summary: 'Ends all of someone’s sessions',
    input: z.strictObject({ person }),
    response: nothing,
  },
  tokens: {
    method: 'get',
    path: '/api/tokens',
    allow: ADMIN,
    summary: 'API tokens, the newest first, without their secrets',
    input: z.strictObject({}),
    response: z.object({ items: z.array(token) }),
  },
  createToken: {
    method: 'post',
    path: '/api/tokens',
    allow: ADMIN,
    summary: 'Makes a token, whose secret is given this once',
    input: z.strictObject({ name: text, scope, days: z.int().min(1).max(3650).optional() }),
    response: z.object({ token, secret: z.string() }),
  },
  revokeToken: {
    method: 'post',
    path: '/api/tokens/{token}/revoke',
    allow: ADMIN,
    summary: 'Revokes a token',
    input: z.strictObject({ token: text.describe('Its id or name.') }),
    response: nothing,
  },
  queueReviewers: {
    method: 'get',
    path: '/api/queues/{queue}/reviewers',
    allow: EDITORS,
    summary: 'Everyone with the role of reviewer, and whether they are assigned to this queue',
    input: z.strictObject({ queue: text }),
    response: z.object({
      items: z.array(z.object({ id: z.string(), name: z.string(), assigned: z.boolean() })),
    }),
  },
  assignQueue: {
    method: 'post',
    path: '/api/queues/{queue}/reviewers',
    allow: EDITORS,
    summary: 'Opens a queue to a reviewer, or closes it to them',
    input: z.strictObject({ queue: text, person, assigned: z.boolean() }),
    response: nothing,
  },
} as const satisfies Record<string, Route>;
