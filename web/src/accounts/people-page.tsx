import { useState } from 'react';
import { type ListedPerson, personState } from '../../../src/core/person.ts';
import { count } from '../../../src/core/words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { useAction, useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { ActionError } from '../ui/action-error.tsx';
import { Tag } from '../ui/badge.tsx';
import { Command } from '../ui/command.tsx';
import { ConfirmButton } from '../ui/confirm-button.tsx';
import { Field } from '../ui/field.tsx';
import { fullTime } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { onSubmit } from '../ui/on-submit.ts';
import { Panel } from '../ui/panel.tsx';
import { chosenRoles, RoleChoices } from './role-choices.tsx';
import { TokensPanel } from './tokens-panel.tsx';
import { useMe } from './use-me.ts';

export function PeoplePage() {
  return (
    <div className="sections column">
      <PageHeader title="People">
        <span>Who may use this server, and for what. Every change enters the audit trail.</span>
      </PageHeader>
      <Loaded query={useApi('people', {})}>
        {({ items }) =>
          items.length === 0 ? (
            <Notice title="This server has no accounts">
              <p>
                Whoever has its link can do everything. To give each person their own sign-in, invite an
                admin:
              </p>
              <Command>countersign people invite NAME --role admin</Command>
            </Notice>
          ) : (
            <>
              <Panel title={count(items.length, 'person', 'people')}>
                {items.map((person) => (
                  <PersonEntry key={person.id} person={person} />
                ))}
              </Panel>
              <Invite />
              <TokensPanel />
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function PersonEntry({ person }: { person: ListedPerson }) {
  const { id, name, roles, sessions } = person;
  const isSelf = useMe().person?.id === id;
  const [isOpen, setOpen] = useState(false);
  return (
    <article className="stack entry" aria-label={name}>
      <div className="row">
        <div>
          <div className="row">
            <h3>{name}</h3>
            {roles.map((role) => (
              <Tag key={role}>{role}</Tag>
            ))}
          </div>
          <p className="muted">
            {personState(person)}
            {sessions > 0 && ` · ${count(sessions, 'session')}`}
          </p>
        </div>
        {isSelf ? (
          <span className="muted push">You</span>
        ) : (
          <button
            type="button"
            className="button push"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            Change
          </button>
        )}
      </div>
      {isOpen && <Changes person={person} onDone={() => setOpen(false)} />}
    </article>
  );
}

function Changes({ person, onDone }: { person: ListedPerson; onDone(): void }) {
  const { id, name, roles, joinedAt, sessions } = person;
  const save = useAction('setRoles');
  const signOut = useAction('signOutPerson');
  const remove = useAction('removePerson');
  const invite = useAction('invitePerson');
  const done = { onSuccess: onDone };
  return (
    <form
      className="stack"
      onSubmit={onSubmit((form) => save.mutate({ person: id, roles: chosenRoles(form) }, done))}
    >
      <RoleChoices held={roles} />
      <ActionError error={save.error ?? signOut.error ?? remove.error ?? invite.error} />
      {invite.data && <InvitationLink {...invite.data} />}
      <div className="row">
        <button type="submit" className="button primary">
          Save roles
        </button>
        {!joinedAt && (
          <button type="button" className="button" onClick={() => invite.mutate({ name, roles })}>
            New link
          </button>
        )}
        {sessions > 0 && (
          <button type="button" className="button" onClick={() => signOut.mutate({ person: id }, done)}>
            Sign out everywhere
          </button>
        )}
        {roles.length > 0 && (
          <ConfirmButton
            className="button push"
            question={`Remove ${name}?`}
            consequence="Their roles, sessions and invitation end at once. Their work stays."
            onConfirm={() => remove.mutate({ person: id }, done)}
          >
            {joinedAt ? 'Remove' : 'Withdraw the invitation'}
          </ConfirmButton>
        )}
      </div>
    </form>
  );
}

function Invite() {
  const invite = useAction('invitePerson');
  const send = onSubmit((form, reset) =>
    invite.mutate({ name: String(form.get('name')), roles: chosenRoles(form) }, { onSuccess: reset }),
  );
  return (
    <Panel title="Invite someone">
      <form className="stack inset" onSubmit={send}>
        <div className="fields">
          <Field
            label="Full name"
            hint="Their labels and signatures will carry it, and it cannot be changed."
          >
            <input className="field" name="name" autoComplete="off" maxLength={200} required />
          </Field>
        </div>
        <RoleChoices />
        <ActionError error={invite.error} />
        <div>
          <button type="submit" className="button primary" disabled={invite.isPending}>
            Make an invitation
          </button>
        </div>
        {invite.data && <InvitationLink {...invite.data} />}
      </form>
    </Panel>
  );
}

function InvitationLink({ name, path, expiresAt }: Output<'invitePerson'>) {
  return (
    <div className="callout stack" data-tone="active" role="status">
      <p>
        Send this link to {name} alone. It is shown only now, and works once, until {fullTime(expiresAt)}.
      </p>
      <Command>{location.origin + path}</Command>
    </div>
  );
}
