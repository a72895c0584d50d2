import { useMutation } from '@tanstack/react-query';
import { useId } from 'react';
import { signatoryText } from '../../../src/core/signature.ts';
import type { ActRequest } from '../../../src/signoff/act-request.ts';
import type { PasskeyPrompt } from '../../../src/signoff/sign-remotely.ts';
import { post } from '../data/server-source.ts';
import { queryClient } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { signWithPasskey } from './passkeys.ts';

/** `start` prepares a statement, which `dialog` then puts before the signer. */
export function useSigning(onSigned?: () => unknown) {
  const prepare = useMutation({
    mutationFn: (act: ActRequest) => post('prepareAct', { act }),
  });
  const finish = useMutation({
    mutationFn: async () => onSigned?.(),
    // The act stands even if what follows it fails.
    onSettled: () => queryClient.invalidateQueries(),
  });
  const dialog = prepare.data && (
    <StatementDialog
      prompt={prepare.data}
      isRubric={prepare.variables.type === 'signature'}
      onClose={prepare.reset}
      onSigned={finish.mutate}
    />
  );
  return { start: prepare.mutate, error: prepare.error ?? finish.error, dialog };
}

interface Props {
  prompt: PasskeyPrompt;
  /** The page behind has the rubric in full, and in plainer words than the summary. */
  isRubric: boolean;
  onClose(): void;
  onSigned(): void;
}

function StatementDialog({ prompt, isRubric, onClose, onSigned }: Props) {
  const heading = useId();
  const sign = useMutation({
    mutationFn: () => signWithPasskey(prompt),
    onSuccess() {
      onSigned();
      onClose();
    },
  });
  const summary = isRubric
    ? [prompt.summary[0], 'This covers the criteria, judges and cases exactly as this page shows them.']
    : prompt.summary;
  return (
    <dialog
      className="statement"
      aria-labelledby={heading}
      ref={(dialog) => void (dialog?.open || dialog?.showModal())}
      onClose={onClose}
    >
      <div className="stack">
        <h2 id={heading}>Read before you sign</h2>
        {summary.map((sentence) => (
          <p key={sentence} className="text">
            {sentence}
          </p>
        ))}
        <div className="callout" data-tone="active">
          <p>{signatoryText(prompt.by)} states:</p>
          <strong className="text">{prompt.meaning}</strong>
        </div>
        <ActionError error={sign.error} />
        <div className="row">
          <button
            type="button"
            className="button"
            onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
          >
            Cancel
          </button>
          <button
            type="button"
            className="button primary push"
            disabled={sign.isPending}
            onClick={() => sign.mutate()}
          >
            Sign with my passkey
          </button>
        </div>
      </div>
    </dialog>
  );
}
