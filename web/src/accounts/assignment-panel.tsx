import { useAction, useApi } from '../data/use-api.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Panel } from '../ui/panel.tsx';

export function AssignmentPanel({ queue }: { queue: string }) {
  const { data, error } = useApi('queueReviewers', { queue });
  const assign = useAction('assignQueue');
  return (
    <Panel
      title="Assigned reviewers"
      hint="Other reviewers do not see this queue. Clinicians can label every queue."
    >
      <div className="inset stack">
        {data?.items.length === 0 && <p className="muted">Nobody has the role of reviewer yet.</p>}
        {data?.items.map(({ id, name, assigned }) => (
          <label key={id} className="check">
            <input
              type="checkbox"
              checked={assigned}
              onChange={({ target }) => assign.mutate({ queue, person: id, assigned: target.checked })}
            />
            {name}
          </label>
        ))}
        <ActionError error={error ?? assign.error} />
      </div>
    </Panel>
  );
}
