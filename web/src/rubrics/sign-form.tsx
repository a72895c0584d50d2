import type { ReactNode } from 'react';
import type { ActRequest } from '../../../src/signoff/act-request.ts';
import { ActionError } from '../ui/action-error.tsx';
import { onSubmit } from '../ui/on-submit.ts';
import { useSigner } from './use-signer.tsx';
import { useSigning } from './use-signing.tsx';

interface Props {
  /** The role that the signer must hold. */
  signoff?: string;
  /** Names the button. */
  action: string;
  /** `value` reads one of the fields among the children, by name. */
  act(signer: string, value: (name: string) => string): ActRequest;
  onSigned?(): unknown;
  children?: ReactNode;
}

/** Asks who signs, shows them the statement, and has their passkey sign it. */
export function SignForm({ signoff, action, act, onSigned, children }: Props) {
  const { signer, choice } = useSigner(signoff);
  const signing = useSigning(onSigned);
  if (signer === undefined) return choice;
  return (
    <form
      className="stack fields"
      onSubmit={onSubmit((form) => signing.start(act(signer, (name) => String(form.get(name) ?? ''))))}
    >
      {children}
      {choice}
      <ActionError error={signing.error} />
      <div>
        <button type="submit" className="button primary">
          {action}…
        </button>
      </div>
      {signing.dialog}
    </form>
  );
}
