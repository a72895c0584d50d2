import { useMutation } from '@tanstack/react-query';
import { ActionError } from '../ui/action-error.tsx';
import { signOut } from './signing-in.ts';
import { useMe } from './use-me.ts';

export function SignedIn() {
  const { person } = useMe();
  const leave = useMutation({ mutationFn: signOut });
  if (!person) return null;
  return (
    <>
      <button type="button" className="button quiet signed-in" popoverTarget="account">
        <span className="truncate">{person.name}</span>
      </button>
      <div id="account" popover="auto" className="panel account">
        <div className="stack">
          <div>
            <strong>{person.name}</strong>
            <p className="muted">Signed in as {person.roles.join(', ')}</p>
          </div>
          <ActionError error={leave.error} />
          <button type="button" className="button" onClick={() => leave.mutate()}>
            Sign out
          </button>
        </div>
      </div>
    </>
  );
}
