import { count } from '../../../src/core/words.ts';
import { useAction } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Icon } from '../ui/icon.tsx';
import { Panel } from '../ui/panel.tsx';
import { Guidelines } from './guidelines.tsx';

export function DraftPanel({ queue }: { queue: string }) {
  const { mutate, data: draft, error, isPending } = useAction('draftCriteria');
  const actions = (
    <>
      {draft && (
        <a
          className="button"
          download="drafted.yaml"
          href={`data:application/yaml,${encodeURIComponent(draft.yaml)}`}
        >
          <Icon name="download" /> Save as a rubric
        </a>
      )}
      <button type="button" className="button primary" disabled={isPending} onClick={() => mutate({ queue })}>
        {isPending ? 'Drafting…' : 'Draft criteria'}
      </button>
    </>
  );
  return (
    <Panel title="Criteria from the comments" actions={actions}>
      <div className="inset stack" aria-live="polite">
        <ActionError error={error} />
        <p className="muted">
          {draft
            ? `A model drafted these from ${count(draft.critiques, 'comment')}. None is in use until it is added to a rubric.`
            : 'A model reads the reviewers’ comments, and suggests the questions that every reply should be asked.'}
          {draft &&
            draft.withheld > 0 &&
            ` Left out: ${count(draft.withheld, 'passage')} that repeated a conversation.`}
        </p>
        {draft?.criteria.map(({ id, question, guidelines, critiques }) => (
          <div key={id}>
            <h3>{question}</h3>
            <p className="muted small">From {count(critiques, 'comment')}</p>
            <Guidelines guidelines={guidelines} />
          </div>
        ))}
      </div>
    </Panel>
  );
}
