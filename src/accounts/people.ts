import type { AuditEvent } from '../core/audit.ts';
import { NotFoundError, UsageError } from '../core/errors.ts';
import type { Person } from '../core/person.ts';
import { ROLES, type Role } from '../core/roles.ts';
import { didYouMean } from '../core/words.ts';
import { appendAudit } from '../store/audit.ts';
import {
  deleteIfNeverJoined,
  deleteInvitations,
  listPeople,
  readPerson,
  saveRoles,
} from '../store/people.ts';
import { saveAssignment } from '../store/queue-reviewers.ts';
import { findQueue } from '../store/queues.ts';
import { deleteSessions } from '../store/sessions.ts';
import { inTransaction, type Store } from '../store/store.ts';

export async function findPerson(store: Store, reference: string): Promise<Person> {
  const person = await readPerson(store, reference);
  if (person) return person;
  const names = (await listPeople(store)).map(({ name }) => name);
  throw new NotFoundError(`Nobody here is called "${reference}".`, {
    remedy: names.length > 0 ? didYouMean(reference, names) : 'Add them with `countersign people invite`.',
  });
}

/** In their usual order, each once. */
export function checkedRoles(given: Role[]): Role[] {
  if (given.length === 0)
    throw new UsageError('No role is given.', { remedy: `Choose from ${ROLES.join(', ')}.` });
  if (given.includes('admin') && given.includes('clinician')) {
    throw new UsageError('Nobody can be both admin and clinician.', {
      remedy: 'Whoever lets people in must not also sign, so give one of the two to someone else.',
    });
  }
  return ROLES.filter((role) => given.includes(role));
}

export function auditAccount(
  store: Store,
  change: string,
  { name }: Person,
  more?: AuditEvent['about'],
): Promise<void> {
  return appendAudit(store, [
    { action: 'account', by: store.user, about: { change, person: name, ...more } },
  ]);
}

/** It holds from their next request. It also brings back someone who was removed. */
export function setRoles(outer: Store, reference: string, given: Role[]): Promise<Person> {
  const roles = checkedRoles(given);
  return inTransaction(outer, async (store) => {
    const person = await findPerson(store, reference);
    await changeRoles(store, person, roles);
    await auditAccount(store, 'set the roles of', person, { roles: roles.join(', ') });
    return { ...person, roles };
  });
}

/** Their work stays under their name. Someone who never signed in leaves only entries in the audit trail. */
export function removePerson(outer: Store, reference: string): Promise<Person> {
  return inTransaction(outer, async (store) => {
    const person = await findPerson(store, reference);
    await changeRoles(store, person, []);
    await deleteInvitations(store, 'person', person.id);
    await deleteSessions(store, 'person', person.id);
    await deleteIfNeverJoined(store, person.id);
    await auditAccount(store, 'removed', person);
    return { ...person, roles: [] };
  });
}

export async function changeRoles(store: Store, person: Person, roles: Role[]): Promise<void> {
  await saveRoles(store, person.id, roles);
  // They have seen those links, and could come back through one.
  if (person.roles.includes('admin') && !roles.includes('admin'))
    await deleteInvitations(store, 'created_by', person.name);
}

export function signOutEverywhere(outer: Store, reference: string): Promise<Person> {
  return inTransaction(outer, async (store) => {
    const person = await findPerson(store, reference);
    await deleteSessions(store, 'person', person.id);
    await auditAccount(store, 'ended the sessions of', person);
    return person;
  });
}

export function assignQueue(
  outer: Store,
  request: { person: string; queue: string; assigned: boolean },
): Promise<{ person: string; queue: string; queueName: string; assigned: boolean }> {
  const { assigned } = request;
  return inTransaction(outer, async (store) => {
    const person = await findPerson(store, request.person);
    const queue = await findQueue(store, request.queue);
    if (assigned && !person.roles.includes('reviewer')) {
      throw new UsageError(`${person.name} is not a reviewer.`, {
        remedy: 'Give them that role first. A clinician can label every queue without being assigned.',
      });
    }
    await saveAssignment(store, { queue: queue.id, person: person.id }, assigned);
    await auditAccount(store, assigned ? 'assigned' : 'unassigned', person, { queue: queue.id });
    return { person: person.name, queue: queue.id, queueName: queue.name, assigned };
  });
}
