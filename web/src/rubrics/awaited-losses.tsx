import { Link } from '@tanstack/react-router';
import type { SigningDesk } from '../../../src/signoff/signing-desk.ts';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { SignForm } from './sign-form.tsx';
import { ReasonField } from './signing-fields.tsx';

export function AwaitedLosses({ losses }: Pick<SigningDesk, 'losses'>) {
  if (losses.length === 0) return null;
  return (
    <Panel
      title="A worse baseline needs a signer"
      hint="The baseline is the set of results that later versions must match."
    >
      {losses.map(({ digest, text, run, signoff, waived }) => (
        <div key={digest} className="stack entry">
          <p className="text">{text}</p>
          <p className="muted">
            Each letter is one try: p passed, and f failed.{' '}
            {run && (
              <Link to="/runs/$run" params={{ run }} search={{ outcome: 'fail' }} className="link">
                Read the replies
              </Link>
            )}
          </p>
          {waived ? (
            <p className="callout" data-tone="good" role="status">
              <strong>Accepted.</strong>{' '}
              <Prose>
                {`Ask an engineer to repeat their \`baseline accept\`${run ? ` with \`--resume ${run}\`` : ''}, and to commit the baseline and \`countersign.lock\`.`}
              </Prose>
            </p>
          ) : (
            <SignForm
              signoff={signoff}
              action="Accept these losses"
              act={(signer, value) => ({ type: 'baseline', digest, signer, reason: value('reason') })}
            >
              <ReasonField />
            </SignForm>
          )}
        </div>
      ))}
    </Panel>
  );
}
