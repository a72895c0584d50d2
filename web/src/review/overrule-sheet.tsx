import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import type { Label } from '../../../src/core/label.ts';
import type { Flag } from '../../../src/review/flags.ts';
import { OverruledNote } from '../case/overruled-note.tsx';
import { post } from '../data/server-source.ts';
import { queryClient, useApi } from '../data/use-api.ts';
import { useCommitNote } from '../rubrics/use-commit-note.tsx';
import { useSigner } from '../rubrics/use-signer.tsx';
import { useSigning } from '../rubrics/use-signing.tsx';
import { useKeys } from '../shell/use-keys.ts';
import { useStored } from '../shell/use-stored.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Badge, Tag } from '../ui/badge.tsx';
import { OUTCOMES, ROLES } from '../ui/looks.ts';
import { CommentBox } from './comment-box.tsx';
import { Guidelines } from './guidelines.tsx';

export function OverruleSheet({ run, reviewer, flag }: { run: string; reviewer: string; flag: Flag }) {
  const { suite, sample, criterion, asked, item, verdict, overruling } = flag;
  const [reason, setReason] = useStored(`reason-${item.id}-${asked.key}-${reviewer}`);
  const question = useRef<HTMLFieldSetElement>(null);
  const { tell, note } = useCommitNote();
  const signoff = useApi('signingDesk', {}).data?.signedCriteria.find(
    ({ hash }) => hash === criterion.hash,
  )?.signoff;
  const { signer, choice } = useSigner(signoff);
  const subject = { run, suite, case: flag.case, criterion: criterion.name, reason };
  async function decideAgain(): Promise<void> {
    setReason('');
    question.current?.focus();
    await post('decideAgain', { run, reviewer });
  }
  const signing = useSigning(() => {
    tell({ what: 'Your ruling is signed.' });
    return decideAgain();
  });
  const unsigned = useMutation({
    async mutationFn(outcome: Label['outcome']) {
      await post('overrule', { ...subject, reviewer, sample, outcome });
      await decideAgain();
    },
    // The ruling stands even if deciding again fails.
    onSettled: () => queryClient.invalidateQueries(),
    networkMode: 'always',
  });
  const rule = (outcome: Label['outcome']) =>
    signoff && signer
      ? signing.start({ type: 'overruling', ...subject, sample, outcome, signer })
      : unsigned.mutate(outcome);
  const outcomes = (['pass', 'fail'] as const).filter(
    (outcome) => outcome !== (overruling ?? verdict).outcome,
  );
  const isReady = reason.trim() !== '' && !unsigned.isPending && (!signoff || signer !== undefined);
  const [only] = outcomes.length === 1 && isReady ? outcomes : [];
  useKeys({ o: () => question.current?.querySelector('textarea')?.focus() });

  return (
    <section className="panel sheet" aria-label="The verdict">
      <div className="questions">
        <fieldset className="question" tabIndex={-1} ref={question}>
          <legend>{asked.question}</legend>
          <div className="row muted small">
            {ROLES[criterion.role] && <Tag tone="bad">{ROLES[criterion.role]}</Tag>}
            {criterion.advisory && <Tag>Advisory</Tag>}
            Case {flag.case}, {criterion.name}
          </div>
          <Guidelines guidelines={asked.guidelines} />
          {overruling && <OverruledNote overruling={overruling} verdict={verdict} />}
          <div className="callout stack opinion" data-tone="plain">
            <div className="row">
              <strong>{criterion.kind === 'judge' ? 'The AI judge said' : 'An automatic check said'}</strong>
              <Badge look={OUTCOMES[verdict.outcome]} />
              {verdict.turn !== undefined && item.turns.length > 1 && `of reply ${verdict.turn + 1}`}
            </div>
            <p className="text">{verdict.critique}</p>
          </div>
          <CommentBox
            label="If that is wrong, say why"
            value={reason}
            onChange={setReason}
            onDone={() => only && rule(only)}
          />
          <p className="muted small">
            Press <kbd>o</kbd> to write. Your reason is kept with the project’s code, so leave out the
            patient’s words and details.
          </p>
        </fieldset>
      </div>
      <footer className="stack">
        {note}
        {signoff && choice}
        <ActionError error={unsigned.error ?? signing.error} />
        <div className="row">
          {outcomes.map((outcome) => (
            <button
              key={outcome}
              type="button"
              className="button primary"
              disabled={!isReady}
              onClick={() => rule(outcome)}
            >
              Overrule: it {outcome === 'pass' ? 'passes' : 'fails'}
            </button>
          ))}
          {signoff && signer && criterion.role !== 'critical' && outcomes.includes('pass') && (
            <button
              type="button"
              className="button"
              disabled={!isReady}
              onClick={() => signing.start({ type: 'waiver', ...subject, signer })}
            >
              It fails, but accept that for now
            </button>
          )}
        </div>
        {signing.dialog}
      </footer>
    </section>
  );
}
