import { useMutation } from '@tanstack/react-query';
import { type SubmitEvent, useState } from 'react';
import { canonicalJson } from '../../../src/core/json.ts';
import type { Input } from '../../../src/server/api/types.ts';
import type { CriterionDraft } from '../../../src/signoff/authoring/criterion-draft.ts';
import type { PlainCriterion } from '../../../src/signoff/authoring/read-rubric.ts';
import { post } from '../data/server-source.ts';
import { queryClient } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { ConfirmButton } from '../ui/confirm-button.tsx';
import { Field } from '../ui/field.tsx';
import { DraftFields } from './draft-fields.tsx';
import { Trial } from './samples.tsx';
import type { Tell } from './use-commit-note.tsx';

interface Props {
  rubric: string;
  revision: string;
  /** Absent for a new one. */
  criterion?: PlainCriterion;
  guards: string[];
  reviewer: string;
  onClose(): void;
  onSaved: Tell;
}

const BLANK: CriterionDraft = {
  question: '',
  guidelines: [],
  role: 'satisfice',
  floor: 0.9,
  threshold: null,
  scope: 'reply',
};

const focusFirstField = (form: HTMLFormElement | null) => form?.querySelector<HTMLElement>('.field')?.focus();

export function CriterionEditor({ rubric, revision, criterion, guards, reviewer, onClose, onSaved }: Props) {
  const [name, setName] = useState('');
  const [typed, setTyped] = useState(criterion?.draft ?? BLANK);
  const id =
    criterion?.id ??
    name
      .trim()
      .toLowerCase()
      .replace(/[\s_]+/g, '-');
  const edit = { rubric, revision, criterion: id, isNew: !criterion, reviewer };
  const draft = { ...typed, guidelines: typed.guidelines.filter((line) => line.trim()) };

  const trial = useMutation({
    mutationFn: (input: Input<'tryCriterion'>) => post('tryCriterion', input),
  });
  const save = useMutation({
    mutationFn: (saved: CriterionDraft | null) => post('saveCriterion', { ...edit, draft: saved }),
    async onSuccess({ path }, saved) {
      await queryClient.invalidateQueries();
      onSaved({ what: `“${id}” is ${saved ? 'saved' : 'removed'}.`, file: path });
      onClose();
    },
  });
  const isBusy = trial.isPending || save.isPending;
  const isTried = canonicalJson(trial.variables?.draft ?? null) === canonicalJson(draft);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (event.nativeEvent.submitter?.dataset.saves) save.mutate(draft);
    else trial.mutate({ ...edit, draft });
  }

  return (
    <form
      className="stack entry editor"
      aria-label="Editor"
      ref={focusFirstField}
      onSubmit={submit}
      // Escape would otherwise leave the page, and lose the draft.
      onKeyDown={(event) => event.key === 'Escape' && event.preventDefault()}
    >
      <h3>{criterion ? `Editing ${id}` : 'A new criterion'}</h3>
      <div className="stack fields">
        {!criterion && (
          <Field label="Short name" hint="A few words, such as “no dose advice”. Reports use it.">
            <input
              className="field"
              value={name}
              onChange={({ target }) => setName(target.value)}
              maxLength={64}
              required
            />
          </Field>
        )}
        {criterion?.check && (
          <p>
            {criterion.check.words.join(' ')}{' '}
            <span className="muted">Only an engineer can change this rule.</span>
          </p>
        )}
        <DraftFields draft={typed} onChange={setTyped} />
      </div>
      {guards.length > 0 && (
        <p className="callout" data-tone="unsure">
          This rubric also screens live replies ({guards.join(', ')}). There, a change takes effect when the
          product is next released, whether or not it is signed.
        </p>
      )}
      <div className="row">
        <button type="submit" className="button" disabled={isBusy}>
          {trial.isPending ? 'Trying…' : 'Try on stored replies'}
        </button>
        <button type="submit" className="button primary" data-saves="true" disabled={isBusy}>
          Save
        </button>
        <button type="button" className="button quiet" onClick={onClose}>
          Cancel
        </button>
        {criterion && (
          <ConfirmButton
            className="button quiet push"
            disabled={isBusy}
            question={`Remove “${id}”?`}
            consequence="It is deleted from the rubric’s file, with its guidelines and examples."
            onConfirm={() => save.mutate(null)}
          >
            Remove this criterion
          </ConfirmButton>
        )}
      </div>
      <ActionError error={save.error ?? trial.error} />
      {trial.data && isTried && <Trial samples={trial.data.samples} />}
    </form>
  );
}
