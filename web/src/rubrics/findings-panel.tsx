import { count } from '../../../src/core/words.ts';
import type { Draft, Finding, Severity } from '../../../src/signoff/lint/finding.ts';
import { useMe } from '../accounts/use-me.ts';
import { useAction, useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { ActionError } from '../ui/action-error.tsx';
import { Badge, type Look } from '../ui/badge.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { fullTime } from '../ui/format.ts';
import { OUTCOMES } from '../ui/looks.ts';
import { onSubmit } from '../ui/on-submit.ts';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { ReasonField } from './signing-fields.tsx';
import type { Tell } from './use-commit-note.tsx';

const SEVERITIES: Record<Severity, Look> = {
  fault: { tone: 'bad', icon: 'cross', label: 'Fault' },
  doubt: { tone: 'unsure', icon: 'question', label: 'In doubt' },
  advice: { tone: 'plain', icon: 'alert', label: 'Advice' },
};

type Props = { reviewer: string; tell: Tell };

export function FindingsPanel({ rubric, ...props }: Props & { rubric: string }) {
  const query = useApi('rubricFindings', { rubric });
  return (
    <Panel
      title="Conflicts and other faults"
      hint={query.data && `${query.data.findings.length || 'None'} open`}
    >
      <Loaded query={query}>
        {({ findings, accepted, unexamined, gaps }) => (
          <>
            {findings.map((finding) => (
              <OpenFinding key={finding.id} finding={finding} {...props} />
            ))}
            {accepted.map(({ id, message, accepted: { by, at, reason } }) => (
              <div key={id} className="entry">
                <p>{message}</p>
                <p className="muted text">
                  Accepted by {by} on {fullTime(at)}: {reason}
                </p>
              </div>
            ))}
            {gaps.map((gap) => (
              <p key={gap} className="footnote muted">
                Not checked: <Prose>{gap}</Prose>
              </p>
            ))}
            {unexamined.length > 0 && (
              <p className="footnote muted">
                <Prose>
                  {`${count(unexamined.length, 'criterion has', 'criteria have')} yet to be compared with the others by a model, so there may be more. Ask an engineer to run \`countersign lint\`.`}
                </Prose>
              </p>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function OpenFinding({ finding, reviewer, tell }: Props & { finding: Finding }) {
  const { id, kind, severity, criteria, message, remedy } = finding;
  const { may } = useMe();
  const accept = useAction('acceptFinding');
  const submit = onSubmit(async (form) => {
    // Once it is accepted this entry is gone, and so would be a callback of `mutate`.
    const accepted = await accept
      .mutateAsync({ id, reviewer, reason: String(form.get('reason')) })
      .catch(() => null);
    if (accepted) tell({ what: 'The finding is accepted.' });
  });
  return (
    <div className="stack entry">
      <div className="row">
        <Badge look={SEVERITIES[severity]} />
        <h3>{criteria.map(({ key }) => key).join(' and ')}</h3>
      </div>
      <p>
        <Prose>{`${message} ${remedy}`}</Prose>
      </p>
      <Drafts {...finding} />
      {may('acceptFinding') && kind !== 'no-case' && (
        <Disclosure title="Let it stay" hint="until one of these criteria is reworded">
          <form className="stack fields" onSubmit={submit}>
            <ReasonField />
            <ActionError error={accept.error} />
            <div>
              <button type="submit" className="button" disabled={accept.isPending}>
                Accept this finding
              </button>
            </div>
          </form>
        </Disclosure>
      )}
    </div>
  );
}

function Drafts({ basis, criteria }: Finding) {
  if (basis.from !== 'drafts') return null;
  return (
    <>
      <p className="text">
        <strong>A made-up message:</strong> {basis.situation.message}{' '}
        <span className="muted">{basis.situation.facts}</span>
      </p>
      <Disclosure
        title={`${count(basis.drafts.length + basis.controls.length, 'reply', 'replies')} that a model tried`}
      >
        {basis.drafts.map(({ messages, verdicts }, index) => (
          <div key={index} className="stack exchange">
            <Said messages={messages} />
            {verdicts.map(({ outcome, critique }, place) => (
              <p key={place}>
                <Badge look={OUTCOMES[outcome]} /> {criteria[place]?.key}:{' '}
                <span className="muted">{critique}</span>
              </p>
            ))}
          </div>
        ))}
        {basis.controls.map(({ criterion, messages, outcome }, index) => (
          <div key={index} className="stack exchange">
            <Said messages={messages} />
            <p>
              <Badge look={OUTCOMES[outcome]} /> {criterion}:{' '}
              <span className="muted">This reply was written to fail it, as a test of its judge.</span>
            </p>
          </div>
        ))}
      </Disclosure>
    </>
  );
}

function Said({ messages }: Pick<Draft, 'messages'>) {
  return messages.map(({ role, content }, place) => (
    <p key={place} className="text">
      <strong>{role === 'assistant' ? 'Reply:' : 'Patient:'}</strong> {content}
    </p>
  ));
}
