import { useMutation } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import type { Input, Output } from '../../../src/server/api/types.ts';
import { IfAllowed, useMe } from '../accounts/use-me.ts';
import { post } from '../data/server-source.ts';
import { queryClient, useAction } from '../data/use-api.ts';
import { Named } from '../shell/named.tsx';
import { MakeCase } from '../triage/make-case.tsx';
import { ActionError } from '../ui/action-error.tsx';
import { Panel } from '../ui/panel.tsx';

type Intent = 'review' | 'conversation' | 'pseudonym';

export function ConversationActions({
  detail: { conversation, queues },
}: {
  detail: Output<'conversationDetail'>;
}) {
  const [intent, setIntent] = useState<Intent>();
  const { may } = useMe();
  const { id, subject } = conversation;
  const close = () => setIntent(undefined);
  const choice = (chosen: Intent, label: string) => (
    <button
      type="button"
      className="button"
      aria-expanded={intent === chosen}
      onClick={() => setIntent(intent === chosen ? undefined : chosen)}
    >
      {label}
    </button>
  );
  if (queues.length === 0 && !may('sendToReview')) return null;
  return (
    <Panel title="Actions">
      <div className="inset stack">
        {queues.map(({ id: queue, name }) => (
          <p key={queue} role="status">
            It is in the review queue{' '}
            <Link className="link" to="/review/$queue" params={{ queue }}>
              {name}
            </Link>
            .
          </p>
        ))}
        {queues.length > 0 && (
          <IfAllowed route="promote">
            <MakeCase conversation={id} />
          </IfAllowed>
        )}
        <div className="row">
          {may('sendToReview') && choice('review', 'Send to review')}
          {may('erase') && choice('conversation', 'Erase conversation')}
          {may('erase') && subject && choice('pseudonym', 'Erase patient')}
        </div>
        {intent && (
          <Named>
            {(reviewer) =>
              intent === 'review' ? (
                <Send id={id} reviewer={reviewer} onDone={close} />
              ) : (
                <Erase
                  key={intent}
                  kind={intent}
                  id={intent === 'pseudonym' && subject ? subject : id}
                  reviewer={reviewer}
                />
              )
            }
          </Named>
        )}
      </div>
    </Panel>
  );
}

function Send({ onDone, ...input }: Input<'sendToReview'> & { onDone: () => void }) {
  const send = useAction('sendToReview');
  return (
    <>
      <p>A reviewer will be asked every criterion that applies to it, before seeing any verdict.</p>
      <div>
        <button
          type="button"
          className="button primary"
          disabled={send.isPending}
          onClick={() => send.mutateAsync(input).then(onDone, () => {})}
        >
          Send as {input.reviewer}
        </button>
      </div>
      <ActionError error={send.error} />
    </>
  );
}

function Erase(input: Input<'erase'>) {
  const navigate = useNavigate();
  const erase = useMutation({
    mutationFn: () => post('erase', input),
    async onSuccess() {
      await navigate({ to: '/audit', search: { action: 'erasure' }, replace: true });
      // The browser's own copies go too.
      queryClient.removeQueries({ type: 'inactive' });
    },
  });
  return (
    <div className="callout stack" data-tone="bad">
      <p>
        <strong>This cannot be undone.</strong>{' '}
        {input.kind === 'conversation'
          ? 'This conversation goes'
          : 'All of this patient’s conversations and test cases go'}
        , with their verdicts, images and experts’ labels. The server pauses while it rewrites its files.
        Exports and backups are not reached.
      </p>
      <div>
        <button
          type="button"
          className="button danger"
          disabled={erase.isPending}
          onClick={() => erase.mutate()}
        >
          {erase.isPending ? 'Erasing…' : `Erase for good, as ${input.reviewer}`}
        </button>
      </div>
      <ActionError error={erase.error} />
    </div>
  );
}
