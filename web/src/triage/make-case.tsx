import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { promotionText } from '../../../src/core/triage-words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { useAction } from '../data/use-api.ts';
import { Named } from '../shell/named.tsx';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Field } from '../ui/field.tsx';
import { Prose } from '../ui/prose.tsx';

interface Props {
  conversation: string;
  criterion?: string;
}

const OPTIONS = [
  { name: 'reply', label: 'Number of the reply at fault', type: 'number' },
  { name: 'suite', label: 'Suite', type: 'text' },
  { name: 'category', label: 'Category', type: 'text' },
] as const;

/** Drafts a regression case. Its text is approved on the page of drafts. */
export function MakeCase({ conversation, criterion }: Props) {
  const { mutate, data, error, isPending } = useAction('promote');
  const { reviewer: known } = useReviewer();
  const [needsName, setNeedsName] = useState(false);
  const [options, setOptions] = useState({ reply: '', suite: '', category: '' });

  function make(reviewer: string, brief: boolean): void {
    const [suite, category] = [options.suite, options.category].map((text) => text.trim() || undefined);
    const reply = options.reply === '' ? undefined : Number(options.reply);
    if (reviewer) mutate({ conversation, criterion, reviewer, brief, reply, suite, category });
    else setNeedsName(true);
  }
  const buttons = (reviewer: string) => (
    <div className="row">
      <button type="button" className="button" disabled={isPending} onClick={() => make(reviewer, false)}>
        Make a test case
      </button>
      <button
        type="button"
        className="button"
        disabled={isPending}
        onClick={() => make(reviewer, true)}
        title="Keeps the situation, and drops the patient’s words"
      >
        Make a simulation brief
      </button>
    </div>
  );
  return (
    <div className="stack make-case">
      {needsName ? <Named>{buttons}</Named> : buttons(known)}
      <Disclosure title="Options" hint="blank ones are chosen for you">
        {OPTIONS.map(({ name, label, type }) => (
          <Field key={name} label={label}>
            <input
              className="field"
              type={type}
              value={options[name]}
              onChange={({ target }) => setOptions({ ...options, [name]: target.value })}
            />
          </Field>
        ))}
      </Disclosure>
      <ActionError error={error} />
      <div role="status">
        {isPending ? 'Drafting it, and grading the faulty reply…' : data && <Drafted promotion={data} />}
      </div>
    </div>
  );
}

function Drafted({ promotion }: { promotion: Output<'promote'> }) {
  const { draft, warnings } = promotion;
  const { id, suite, status } = draft;
  return (
    <div className="callout stack" data-tone="active">
      <p>
        {status === 'pending' ? `Drafted for suite ${suite}.` : `This draft was ${status} before.`}{' '}
        {promotionText(promotion)}
      </p>
      {warnings.map((warning) => (
        <p key={warning}>
          <Prose>{warning}</Prose>
        </p>
      ))}
      <div>
        <Link
          className="button primary"
          to="/cases/drafts"
          search={{ suite, draft: id, status: status === 'pending' ? undefined : status }}
        >
          {status === 'accepted' ? 'See it' : 'Read and approve it'}
        </Link>
      </div>
    </div>
  );
}
