import { useMutation, useQuery } from '@tanstack/react-query';
import { SIGN_IN_PROBLEMS } from '../../../src/core/person.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Notice } from '../ui/notice.tsx';
import { goToProvider, methodQuery, signInWithPasskey } from './signing-in.ts';

/** Stands in for any page until someone is signed in, and then returns to it. */
export function SignIn() {
  const { data: method, error } = useQuery(methodQuery);
  const { pathname, search } = location;
  const next = pathname === '/sign-in' ? '/' : pathname + search;
  const signIn = useMutation({
    mutationFn: () => (method === 'oidc' ? goToProvider(next) : signInWithPasskey(next)),
  });
  if (!method) return <ActionError error={error} />;
  if (method === 'link') {
    return (
      <Notice title="Open the link from your terminal">
        <p>
          These results may hold patient data, so they need a token. It is in the link that{' '}
          <code className="inline">countersign serve</code> printed when it started.
        </p>
      </Notice>
    );
  }
  const code = new URLSearchParams(search).get('problem');
  const [, problem] = Object.entries(SIGN_IN_PROBLEMS).find(([name]) => name === code) ?? [];
  return (
    <Notice title="Sign in">
      <title>Sign in · Countersign</title>
      <ActionError error={signIn.error ?? (problem ? new Error(problem) : null)} />
      <button
        type="button"
        className="button primary"
        disabled={signIn.isPending}
        onClick={() => signIn.mutate()}
      >
        {method === 'oidc' ? 'Sign in with your organisation' : 'Sign in with your passkey'}
      </button>
      <p className="muted">New here? Open the invitation that an admin sent you.</p>
    </Notice>
  );
}
