import { useState } from 'react';
import type { ProposedChange } from '../../../src/core/alignment.ts';
import { trialText, whyNoChange } from '../../../src/core/alignment-words.ts';
import { asText } from '../../../src/core/json.ts';
import type { ShownProposal } from '../../../src/review/align/proposal.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { useAction } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { ConfirmButton } from '../ui/confirm-button.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { fullTime } from '../ui/format.ts';
import { OUTCOMES } from '../ui/looks.ts';
import { Panel } from '../ui/panel.tsx';
import { AgreedFigure } from './agreed-figure.tsx';

export function ProposalPanel({ proposal }: { proposal: ShownProposal }) {
  const { criterion, changes, trials, before, after, path, diff, by, at } = proposal;
  const [approved, setApproved] = useState<string[]>([]);
  const apply = useAction('approveProposal');
  const toggle = (id: string) =>
    setApproved(approved.includes(id) ? approved.filter((each) => each !== id) : [...approved, id]);
  return (
    <Panel title="Suggested changes" hint={`${by}, ${fullTime(at)}`}>
      <div className="inset">
        {changes.length === 0 ? (
          <p>{whyNoChange(proposal)}</p>
        ) : (
          <p>
            Together, these took agreement from <AgreedFigure share={before} /> to{' '}
            <AgreedFigure share={after} /> on the replies that they were chosen on, so expect less on others.
            The rubric is shared with everyone who can read the project’s code: approve only text that is
            right and identifies no patient.
          </p>
        )}
        {trials.length > 0 && (
          <Disclosure title="What was tried">
            <ol>
              {trials.map((trial, index) => (
                <li key={index}>{trialText(trial)}</li>
              ))}
            </ol>
          </Disclosure>
        )}
        {diff && (
          <Disclosure title="The change to the file" hint={path}>
            <pre>{diff}</pre>
          </Disclosure>
        )}
      </div>
      {changes.map((change) => (
        <article key={change.id} className="stack entry">
          <label className="row">
            <input
              type="checkbox"
              checked={approved.includes(change.id)}
              onChange={() => toggle(change.id)}
            />
            <strong>Approve this {change.kind}</strong>
          </label>
          <ChangeText change={change} />
        </article>
      ))}
      <IfAllowed route="approveProposal">
        <footer className="row footnote">
          {changes.length > 0 && (
            <button
              type="button"
              className="button primary"
              disabled={approved.length === 0 || apply.isPending}
              onClick={() => apply.mutate({ criterion, changes: approved })}
            >
              Write the approved changes
            </button>
          )}
          <ConfirmButton
            disabled={apply.isPending}
            question="Discard these suggestions?"
            consequence="The rubric stays as it is. Asking for suggestions again calls the model again."
            onConfirm={() => apply.mutate({ criterion, changes: [] })}
          >
            Discard
          </ConfirmButton>
          {changes.length > 0 && <span className="muted">A changed judge has to be measured again.</span>}
          <ActionError error={apply.error} />
        </footer>
      </IfAllowed>
    </Panel>
  );
}

function ChangeText({ change }: { change: ProposedChange }) {
  const parts =
    change.kind === 'guideline'
      ? { Guideline: change.text, 'In place of': change.replaces }
      : {
          Message: asText(change.example.input ?? ''),
          Reply: asText(change.example.reply),
          Verdict: OUTCOMES[change.example.verdict].label,
          Critique: change.example.critique,
        };
  return (
    <Facts>
      {Object.entries(parts).map(([name, text]) => (
        <Fact key={name} name={name}>
          {text && <p className="text">{text}</p>}
        </Fact>
      ))}
    </Facts>
  );
}
