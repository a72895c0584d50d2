import { HTTPException } from 'hono/http-exception';
import { assignQueue, findPerson, removePerson, setRoles, signOutEverywhere } from '../../accounts/people.ts';
import { createToken, revokeToken } from '../../accounts/tokens.ts';
import { UsageError } from '../../core/errors.ts';
import { type Caller, isAllowed } from '../../core/roles.ts';
import { listTokens } from '../../store/api-tokens.ts';
import { listPeople } from '../../store/people.ts';
import { readAssignedPeople } from '../../store/queue-reviewers.ts';
import { findQueue } from '../../store/queues.ts';
import type { Store } from '../../store/store.ts';
import type { accountRoutes } from '../api/account-routes.ts';
import type { Route } from '../api/route.ts';
import { routes } from '../api/routes.ts';
import type { Handlers } from '../api/types.ts';

const nothing = () => ({});

export const accountHandlers: Handlers<typeof accountRoutes> = {
  me: async ({ launcher }, _, caller) => ({
    person: caller.kind === 'person' ? { id: caller.id, name: caller.name, roles: caller.roles } : null,
    may: Object.entries<Route>(routes).flatMap(([name, { allow }]) => (isAllowed(caller, allow) ? name : [])),
    // A team types in checkouts of its own, where the server's paths mean nothing.
    launcher: caller.kind === 'owner' ? launcher : undefined,
  }),
  people: async ({ store }) => ({ items: await listPeople(store) }),
  async invitePerson(workspace, { name, roles }, caller) {
    if (caller.kind !== 'person') {
      throw new UsageError('This server has no accounts yet.', {
        remedy: 'Invite the first admin with `countersign people invite NAME --role admin`.',
      });
    }
    const { invite } = await import('../../accounts/invite.ts');
    const { person, path, expiresAt } = await invite(workspace, { name, roles });
    return { name: person.name, path, expiresAt };
  },
  setRoles: async ({ store }, { person, roles }, caller) =>
    setRoles(store, await someoneElse(store, person, caller), roles).then(nothing),
  removePerson: async ({ store }, { person }, caller) =>
    removePerson(store, await someoneElse(store, person, caller)).then(nothing),
  signOutPerson: ({ store }, { person }) => signOutEverywhere(store, person).then(nothing),
  tokens: async ({ store }) => ({ items: await listTokens(store) }),
  createToken: ({ store }, input) => createToken(store, input),
  revokeToken: ({ store }, { token }) => revokeToken(store, token).then(nothing),
  async queueReviewers({ store }, { queue }) {
    const assigned = await readAssignedPeople(store, (await findQueue(store, queue)).id);
    const reviewers = (await listPeople(store)).filter(({ roles }) => roles.includes('reviewer'));
    return { items: reviewers.map(({ id, name }) => ({ id, name, assigned: assigned.includes(id) })) };
  },
  assignQueue: ({ store }, input) => assignQueue(store, input).then(nothing),
};

/** So no admin can make themselves a clinician, and the last cannot leave by mistake. */
async function someoneElse(store: Store, reference: string, caller: Caller): Promise<string> {
  const { id } = await findPerson(store, reference);
  if (caller.kind !== 'person' || caller.id !== id) return id;
  throw new HTTPException(403, { message: 'Only another admin can change your own roles.' });
}
