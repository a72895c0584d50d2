import { queryOptions } from '@tanstack/react-query';
import type { Person, SignInMethod } from '../../../src/core/person.ts';
import { postJson, request } from '../data/server-source.ts';
import { askPasskey, makePasskey } from '../rubrics/passkeys.ts';

export const methodQuery = queryOptions({
  queryKey: ['sign-in method'],
  queryFn: async () => (await request<{ method: SignInMethod }>('/auth/method')).method,
});

export const invitedPerson = (invitation: string) => postJson<Person>('/auth/invitation', { invitation });

const challengeFor = async (invitation?: string) =>
  (await postJson<{ challenge: string }>('/auth/passkey/challenge', { invitation })).challenge;

// Each of these ends by loading a page, so that nothing of one person's stays in memory for the next.

export async function signInWithPasskey(next: string): Promise<void> {
  const challenge = await challengeFor();
  await postJson('/auth/passkey', { challenge, passkey: await askPasskey({ challenge }) });
  location.replace(location.origin + next);
}

export async function joinWithPasskey(invitation: string, { name }: Person): Promise<void> {
  const challenge = await challengeFor(invitation);
  // A clinician has a second passkey here, for signatures.
  const passkey = await makePasskey(challenge, { name: `${name} (sign-in)`, displayName: name }, 'required');
  await postJson('/auth/passkey/join', { challenge, passkey });
  location.replace('/');
}

export async function goToProvider(next: string, invitation?: string): Promise<void> {
  location.assign((await postJson<{ url: string }>('/auth/oidc', { next, invitation })).url);
}

export async function signOut(): Promise<void> {
  await postJson('/auth/sign-out', {});
  location.assign('/');
}
