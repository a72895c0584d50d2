import { useMutation } from '@tanstack/react-query';
import { useSearch } from '@tanstack/react-router';
import { holdsRole, signatoryText, vouchingRole } from '../../../src/core/signature.ts';
import type { SigningDesk } from '../../../src/signoff/signing-desk.ts';
import { IfAllowed, useMe } from '../accounts/use-me.ts';
import { queryClient, useAction, useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Tag } from '../ui/badge.tsx';
import { Command } from '../ui/command.tsx';
import { ConfirmButton } from '../ui/confirm-button.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Field } from '../ui/field.tsx';
import { fullTime } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { enrolPasskey } from './passkeys.ts';
import { SignForm } from './sign-form.tsx';
import { ReasonField } from './signing-fields.tsx';
import { type Tell, useCommitNote } from './use-commit-note.tsx';
import { useSigning } from './use-signing.tsx';

export function SignersPage() {
  const query = useApi('signingDesk', {});
  const { tell, note } = useCommitNote();
  return (
    <div className="sections column">
      <PageHeader title="Signers" back={{ label: 'Rubrics', link: { to: '/rubrics' } }}>
        <span>
          The first signer adds themselves. Each later one is added by a signer in the same role, or by any
          signer if the role is new.
        </span>
      </PageHeader>
      {note}
      <Loaded query={query}>
        {({ signers, applicants }) => (
          <>
            {applicants.length > 0 && (
              <Panel title="Waiting to be added">
                {applicants.map((applicant) => (
                  <Applicant key={applicant.publicKey} applicant={applicant} signers={signers} tell={tell} />
                ))}
              </Panel>
            )}
            {signers.length > 0 && <SignerList signers={signers} tell={tell} />}
            <IfAllowed route="enrol">
              <Enrolment />
            </IfAllowed>
          </>
        )}
      </Loaded>
    </div>
  );
}

type Props = Pick<SigningDesk, 'signers'> & { tell: Tell };

function Applicant({ applicant, signers, tell }: Props & { applicant: SigningDesk['applicants'][number] }) {
  const { name, publicKey, keyEnding, command } = applicant;
  const onSigned = () => tell({ what: `${name} is now a signer.` });
  const first = useSigning(onSigned);
  const drop = useAction('dropApplicant');
  return (
    <div className="stack entry">
      <div className="row">
        <h3>{signatoryText(applicant)}</h3>
        <Tag>
          Key code <code>{keyEnding}</code>
        </Tag>
        <IfAllowed route="dropApplicant">
          <ConfirmButton
            className="button quiet push"
            question={`Discard the request of ${name}?`}
            consequence="To become a signer, they would have to make another passkey."
            onConfirm={() => drop.mutate({ publicKey })}
          >
            Discard this request
          </ConfirmButton>
        </IfAllowed>
      </div>
      {signers.length === 0 ? (
        <>
          <p>
            Your passkey is made. One step is left: use it to confirm that you are this project’s first
            signer.
          </p>
          <div>
            <IfAllowed route="prepareAct">
              <button
                type="button"
                className="button primary"
                onClick={() => first.start({ type: 'admission', publicKey })}
              >
                Confirm…
              </button>
            </IfAllowed>
          </div>
          {first.dialog}
        </>
      ) : (
        <>
          <p>
            Newcomer: note your key code, and give it to a signer. Signer: check who they are, their role, and
            that their code is the one above.
          </p>
          {signers.some(({ hasPasskey }) => hasPasskey) && (
            <SignForm
              signoff={vouchingRole(signers, applicant.role)}
              action="Add this signer"
              act={(signer) => ({ type: 'admission', publicKey, signer })}
              onSigned={onSigned}
            />
          )}
          <Disclosure title="For a signer with a key file">
            <Command>{command}</Command>
          </Disclosure>
        </>
      )}
      <ActionError error={first.error ?? drop.error} />
    </div>
  );
}

function SignerList({ signers, tell }: Props) {
  const isSoleHolder = signers.some(
    ({ role }) => signers.filter((each) => holdsRole(each, role)).length === 1,
  );
  return (
    <Panel
      title="Who can sign"
      hint={isSoleHolder && 'Add a second signer in each role, in case a key is lost.'}
    >
      {signers.map((signer) => (
        <div key={signer.id} className="stack entry">
          <div>
            <h3>{signatoryText(signer)}</h3>
            <p className="muted">
              {signer.hasPasskey ? 'Passkey' : 'Key file'} with the code <code>{signer.keyEnding}</code>,
              added on {fullTime(signer.addedAt)}
            </p>
          </div>
          {signers.length > 1 && (
            <IfAllowed route="prepareAct">
              <Disclosure title="Remove this signer" hint="What they signed before stands.">
                <SignForm
                  signoff={signer.role}
                  action="Remove"
                  act={(by, value) => ({
                    type: 'removal',
                    id: signer.id,
                    signer: by,
                    reason: value('reason'),
                  })}
                  onSigned={() => tell({ what: `${signer.name} is no longer a signer.` })}
                >
                  <ReasonField />
                </SignForm>
              </Disclosure>
            </IfAllowed>
          )}
        </div>
      ))}
    </Panel>
  );
}

function Enrolment() {
  const { role = 'clinician' } = useSearch({ from: '/rubrics/signers' });
  const { reviewer, setReviewer } = useReviewer();
  const { person } = useMe();
  const enrol = useMutation({
    async mutationFn(element: HTMLFormElement) {
      const form = new FormData(element);
      const value = (name: string) => String(form.get(name)).trim();
      await enrolPasskey({
        name: value('name'),
        role: value('role'),
        registration: value('registration') || undefined,
      });
      if (!reviewer) setReviewer(value('name'));
      element.reset();
      window.scrollTo(0, 0);
    },
    onSuccess: () => queryClient.invalidateQueries(),
  });
  return (
    <Panel title="Become a signer">
      <form
        className="stack fields inset"
        onSubmit={(event) => {
          event.preventDefault();
          enrol.mutate(event.currentTarget);
        }}
      >
        <p className="muted">
          You sign with a passkey: your fingerprint, face or PIN, on this device or your phone. Every
          signature states the details below.
        </p>
        <Field label="Full name">
          <input
            className="field"
            name="name"
            autoComplete="name"
            defaultValue={reviewer}
            readOnly={person !== null}
            maxLength={200}
            required
          />
        </Field>
        <Field label="Role" hint="You can sign the rubrics that ask for exactly this role.">
          <input className="field" name="role" defaultValue={role} maxLength={200} required />
        </Field>
        <Field label="Registration number (optional)" hint="With your professional body.">
          <input className="field" name="registration" maxLength={200} />
        </Field>
        <ActionError error={enrol.error} />
        <div>
          <button type="submit" className="button primary" disabled={enrol.isPending}>
            Make my passkey
          </button>
        </div>
      </form>
    </Panel>
  );
}
