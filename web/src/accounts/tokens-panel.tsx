import { tokenState } from '../../../src/core/person.ts';
import { SCOPE_WORDS, SCOPES, type Scope } from '../../../src/core/roles.ts';
import { useAction, useApi } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Tag } from '../ui/badge.tsx';
import { Command } from '../ui/command.tsx';
import { ConfirmButton } from '../ui/confirm-button.tsx';
import { Field } from '../ui/field.tsx';
import { timeAgo } from '../ui/format.ts';
import { onSubmit } from '../ui/on-submit.ts';
import { Panel } from '../ui/panel.tsx';

export function TokensPanel() {
  const { data, error } = useApi('tokens', {});
  const create = useAction('createToken');
  const revoke = useAction('revokeToken');
  const send = onSubmit((form, reset) =>
    create.mutate(
      {
        name: String(form.get('name')).trim(),
        scope: form.get('scope') as Scope,
        days: Number(form.get('days')) || undefined,
      },
      { onSuccess: reset },
    ),
  );
  return (
    <Panel title="Tokens" hint="For programs">
      {data?.items.map((token) => (
        <article key={token.id} className="row entry" aria-label={token.name}>
          <div>
            <div className="row">
              <h3>{token.name}</h3>
              <Tag>{token.scope}</Tag>
            </div>
            <p className="muted">
              {tokenState(token)} · {token.usedAt ? `used ${timeAgo(token.usedAt)}` : 'never used'} · made by{' '}
              {token.createdBy}
            </p>
          </div>
          {tokenState(token).startsWith('Valid') && (
            <ConfirmButton
              className="button push"
              question={`Revoke the token ${token.name}?`}
              consequence="Whatever holds it will be refused from now on. This cannot be undone."
              onConfirm={() => revoke.mutate({ token: token.id })}
            >
              Revoke
            </ConfirmButton>
          )}
        </article>
      ))}
      <form className="stack entry" onSubmit={send}>
        <div className="stack fields">
          <Field label="Token name" hint="What will hold it, such as coach-production.">
            <input className="field" name="name" autoComplete="off" maxLength={64} required />
          </Field>
          <Field label="Scope">
            <select className="field" name="scope">
              {SCOPES.map((scope) => (
                <option key={scope} value={scope}>
                  {scope}: {SCOPE_WORDS[scope]}
                </option>
              ))}
            </select>
          </Field>
          <Field label="Days until it expires (optional)">
            <input className="field" name="days" type="number" min={1} max={3650} />
          </Field>
        </div>
        <ActionError error={error ?? create.error ?? revoke.error} />
        <div>
          <button type="submit" className="button primary" disabled={create.isPending}>
            Make a token
          </button>
        </div>
        {create.data && (
          <div className="callout stack" data-tone="active" role="status">
            <p>Copy it now. Only its hash is kept.</p>
            <Command>{create.data.secret}</Command>
          </div>
        )}
      </form>
    </Panel>
  );
}
