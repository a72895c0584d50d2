import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { holdsRole, signatoryText } from '../../../src/core/signature.ts';
import { useMe } from '../accounts/use-me.ts';
import { useApi } from '../data/use-api.ts';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Field } from '../ui/field.tsx';

/** Who will sign, of those with a passkey and this role. Where nobody can, `choice` says what to do. */
export function useSigner(signoff: string | undefined): { signer?: string; choice: ReactNode } {
  const { data, error } = useApi('signingDesk', {});
  const { reviewer } = useReviewer();
  const { person, may } = useMe();
  const [chosen, choose] = useState<string>();
  if (!may('prepareAct')) return { choice: <p className="muted">Only a clinician can sign this.</p> };
  if (!data) return { choice: <ActionError error={error} /> };
  const isOwn = ({ name }: { name: string }) => name.toLowerCase() === reviewer.toLowerCase();
  const able = data.signers
    .filter((each) => !person || isOwn(each))
    .filter((each) => each.hasPasskey && (!signoff || holdsRole(each, signoff)));
  const own = able.find(isOwn);
  const signer = (able.find(({ id }) => id === chosen) ?? own ?? able[0])?.id;
  if (signer === undefined) return { choice: <NoSigner signoff={signoff} /> };
  const choice = (
    <Field label="Signer">
      <select className="field" value={signer} onChange={({ target }) => choose(target.value)}>
        {able.map((each) => (
          <option key={each.id} value={each.id}>
            {signatoryText(each)}
          </option>
        ))}
      </select>
    </Field>
  );
  return { signer, choice };
}

function NoSigner({ signoff }: { signoff?: string }) {
  const lack = useMe().person ? 'you are not one yet' : 'there is none yet';
  return (
    <p className="callout" data-tone="plain">
      This takes a signer with a passkey{signoff && ` and the role “${signoff}”`}, and {lack}.{' '}
      <Link to="/rubrics/signers" search={{ role: signoff }} className="link">
        Become a signer
      </Link>
    </p>
  );
}
