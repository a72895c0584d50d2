import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import { type Decided, type DraftCase, originText } from '../../../src/core/draft-case.ts';
import { doubtsText } from '../../../src/core/draft-doubts.ts';
import { partsOf } from '../../../src/core/draft-parts.ts';
import type { Input } from '../../../src/server/api/types.ts';
import { useMe } from '../accounts/use-me.ts';
import { useAction } from '../data/use-api.ts';
import { Named } from '../shell/named.tsx';
import { ReviewerName } from '../shell/reviewer-name.tsx';
import { useKeys } from '../shell/use-keys.ts';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Field } from '../ui/field.tsx';
import { Panel } from '../ui/panel.tsx';

interface Props {
  draft: DraftCase;
  onDecided(decided: Decided): void;
  /** While there is typing to lose. */
  onTyping(isTyping: boolean): void;
}

type Request = Pick<Input<'decideDraft'>, 'action' | 'parts' | 'reason'>;

export function DraftCard({ draft, onDecided, onTyping }: Props) {
  const { id, suite, status, changedBy, reason, text } = draft;
  const doubts = doubtsText(draft);
  const { reviewer } = useReviewer();
  const { may } = useMe();
  const { mutateAsync, error, isPending, reset } = useAction('decideDraft');
  // A form keeps the draft that it opened with, so that it cannot overwrite an edit that arrives meanwhile.
  const [form, setForm] = useState<{ action: 'edit' | 'reject'; seen: DraftCase }>();
  const open = (action: 'edit' | 'reject') => setForm({ action, seen: draft });
  const close = () => {
    setForm(undefined);
    reset();
  };
  useEffect(() => {
    onTyping(form !== undefined);
    return () => onTyping(false);
  }, [form, onTyping]);

  async function send(request: Request) {
    if (isPending) return;
    const { digest } = form?.seen ?? draft;
    // The refusal is shown from `error`.
    const decided = await mutateAsync({ id, digest, reviewer, ...request }).catch(() => undefined);
    if (!decided) return;
    setForm(undefined);
    onDecided(decided);
  }

  return (
    <Panel title={`For suite ${suite}`} hint={originText(draft)} actions={reviewer && <ReviewerName />}>
      <div className="stack inset">
        {status !== 'pending' && (
          <p className="callout text" data-tone={status === 'accepted' ? 'good' : 'plain'}>
            {changedBy} {status} it{reason ? `: ${reason}` : '.'}
          </p>
        )}
        {form?.action === 'edit' ? (
          <Form label="Save" onCancel={close} onSend={(parts) => send({ action: 'edit', parts })}>
            {partsOf(form.seen.fields).map(({ name, text: value, isJson }) => (
              <Field key={name} label={name} hint={isJson ? 'In JSON.' : undefined}>
                <textarea
                  className="field"
                  name={name}
                  defaultValue={value}
                  data-first={isMain(name) || undefined}
                />
              </Field>
            ))}
          </Form>
        ) : (
          <pre className="draft-text">{text}</pre>
        )}
        {doubts && (
          <p className="callout text" data-tone="unsure">
            {doubts}
          </p>
        )}
        {form?.action === 'reject' && (
          <Form label="Reject" onCancel={close} onSend={({ why }) => send({ action: 'reject', reason: why })}>
            <Field label="Why? (optional)" hint="It helps the model to write better drafts.">
              <input className="field" name="why" maxLength={2000} data-first />
            </Field>
          </Form>
        )}
        <ActionError error={error} />
        {!form && status !== 'accepted' && may('decideDraft') && (
          <Named>
            {() => (
              <Actions
                accept={() => send({ action: 'accept' })}
                edit={() => open('edit')}
                reject={status === 'pending' ? () => open('reject') : undefined}
              />
            )}
          </Named>
        )}
      </div>
    </Panel>
  );
}

const isMain = (part: string) => /^(input|message|brief)/.test(part);

/** A held key or a double click would accept the next draft too, unread. */
function Actions({ accept, edit, reject }: { accept(): void; edit(): void; reject?: () => void }) {
  useKeys({ a: accept, e: edit, r: reject });
  useEffect(() => {
    const ignoreHeld = (event: globalThis.KeyboardEvent) => {
      if (event.repeat && ['a', 'r', 'Enter'].includes(event.key)) event.preventDefault();
    };
    document.addEventListener('keydown', ignoreHeld, true);
    return () => document.removeEventListener('keydown', ignoreHeld, true);
  }, []);
  return (
    <>
      <p className="muted">
        Accepting writes exactly this text into the project’s code. Check that it is right, and holds no real
        person’s details.
      </p>
      <div className="row">
        <button
          type="button"
          className="button primary"
          onClick={({ detail }: MouseEvent) => detail <= 1 && accept()}
        >
          Accept <kbd>a</kbd>
        </button>
        <button type="button" className="button" onClick={edit}>
          Edit <kbd>e</kbd>
        </button>
        {reject && (
          <button type="button" className="button" onClick={reject}>
            Reject <kbd>r</kbd>
          </button>
        )}
      </div>
    </>
  );
}

interface FormProps {
  label: string;
  onSend(texts: Record<string, string>): void;
  onCancel(): void;
  children: ReactNode;
}

const focusFirst = (form: HTMLFormElement | null) =>
  form?.querySelector<HTMLElement>('[data-first]')?.focus();

function Form({ label, onSend, onCancel, children }: FormProps) {
  const onKeyDown = (event: KeyboardEvent<HTMLFormElement>) => {
    if (event.key === 'Escape') onCancel();
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  };
  return (
    <form
      ref={focusFirst}
      className="stack"
      onKeyDown={onKeyDown}
      // With `action`, React would clear what was typed after a refusal too.
      onSubmit={(event) => {
        event.preventDefault();
        onSend(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
      }}
    >
      {children}
      <div className="row">
        <button type="submit" className="button primary">
          {label} <kbd>Ctrl+Enter</kbd>
        </button>
        <button type="button" className="button" onClick={onCancel}>
          Cancel <kbd>Esc</kbd>
        </button>
      </div>
    </form>
  );
}
