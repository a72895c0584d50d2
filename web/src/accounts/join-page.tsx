import { useMutation, useQuery } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { Person } from '../../../src/core/person.ts';
import { listOf } from '../../../src/core/words.ts';
import { Loaded } from '../shell/loaded.tsx';
import { ActionError } from '../ui/action-error.tsx';
import { Notice } from '../ui/notice.tsx';
import { goToProvider, invitedPerson, joinWithPasskey, methodQuery } from './signing-in.ts';

export function JoinPage() {
  const invitation = useLocation().hash;
  const invited = useQuery({
    queryKey: ['invitation', invitation],
    queryFn: () => invitedPerson(invitation),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return <Loaded query={invited}>{(person) => <Welcome invitation={invitation} person={person} />}</Loaded>;
}

function Welcome({ invitation, person }: { invitation: string; person: Person }) {
  const { data: method } = useQuery(methodQuery);
  const join = useMutation({
    mutationFn: () =>
      method === 'oidc' ? goToProvider('/', invitation) : joinWithPasskey(invitation, person),
  });
  if (!method) return null;
  return (
    <Notice title={`Welcome, ${person.name}`}>
      <title>Join · Countersign</title>
      <p>
        You are invited as {listOf(person.roles)}. Your work will be recorded under this name, so go on only
        if it is yours.
      </p>
      {method === 'passkey' && (
        <p className="muted">
          You sign in with a passkey: your fingerprint, face or PIN. There is no password.
        </p>
      )}
      <ActionError error={join.error} />
      <button
        type="button"
        className="button primary"
        disabled={join.isPending}
        onClick={() => join.mutate()}
      >
        {method === 'oidc' ? 'Join with your organisation’s account' : 'Make my passkey'}
      </button>
    </Notice>
  );
}
