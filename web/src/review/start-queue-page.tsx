import { useNavigate, useParams } from '@tanstack/react-router';
import { type SubmitEvent, useState } from 'react';
import { LARGEST_PANEL, LARGEST_QUEUE } from '../../../src/core/review-words.ts';
import { count } from '../../../src/core/words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { useMe } from '../accounts/use-me.ts';
import { useAction, useApi } from '../data/use-api.ts';
import { useRunName } from '../run/use-run-name.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { ActionError } from '../ui/action-error.tsx';

const USUAL_SIZE = 50;

export function StartQueuePage() {
  const { run } = useParams({ from: '/runs/$run/review' });
  const choices = useApi('queueChoices', { run });
  const runName = useRunName(run);
  return (
    <>
      <PageHeader
        title="Review replies"
        back={{ label: runName, link: { to: '/runs/$run', params: { run } } }}
      >
        <span>Replies are drawn at random. You see no verdict until you have given your own.</span>
      </PageHeader>
      <Named>
        {(reviewer) => (
          <Loaded query={choices}>{(data) => <QueueForm run={run} reviewer={reviewer} {...data} />}</Loaded>
        )}
      </Named>
    </>
  );
}

function QueueForm({
  run,
  reviewer,
  cases,
  criteria,
  segments,
}: { run: string; reviewer: string } & Output<'queueChoices'>) {
  const navigate = useNavigate();
  const start = useAction('startQueue');
  const { person } = useMe();
  // Anyone else goes on to assign reviewers.
  const labels = !person || person.roles.includes('clinician');
  const [isOpen, setOpen] = useState(criteria.length === 0);
  const [chosen, setChosen] = useState(criteria.map(({ key }) => key));

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const request = {
      run,
      reviewer,
      name: String(form.get('name')).trim() || undefined,
      size: Number(form.get('size')),
      criteria: isOpen ? [] : chosen,
      by: [String(form.get('by'))],
      reviewersPerItem: Number(form.get('panel')),
    };
    start.mutate(request, {
      onSuccess: ({ queue }) =>
        navigate({ to: labels ? '/review/$queue/label' : '/review/$queue', params: { queue: queue.id } }),
    });
  }

  return (
    <form className="panel stack queue-form" onSubmit={submit}>
      <fieldset className="stack">
        <legend>What should reviewers be asked?</legend>
        {criteria.length > 0 && (
          <label className="check">
            <input type="radio" name="kind" checked={!isOpen} onChange={() => setOpen(false)} />
            The questions that the AI judges answer
          </label>
        )}
        {!isOpen &&
          criteria.map(({ key, question }) => (
            <label key={key} className="check nested">
              <input
                type="checkbox"
                checked={chosen.includes(key)}
                onChange={({ target }) =>
                  setChosen(target.checked ? [...chosen, key] : chosen.filter((each) => each !== key))
                }
              />
              {question}
            </label>
          ))}
        <label className="check">
          <input type="radio" name="kind" checked={isOpen} onChange={() => setOpen(true)} />
          Only their opinion, in their own words, from which questions can be drafted
        </label>
      </fieldset>
      <label>
        <strong>How many replies?</strong>
        <input
          className="field"
          name="size"
          type="number"
          min={1}
          max={Math.min(cases, LARGEST_QUEUE)}
          defaultValue={Math.min(cases, USUAL_SIZE)}
          required
        />
        <span className="muted">This run has {count(cases, 'case')}.</span>
      </label>
      <label>
        <strong>Spread evenly across</strong>
        <select className="field" name="by">
          {segments.map((segment) => (
            <option key={segment}>{segment}</option>
          ))}
        </select>
      </label>
      <label>
        <strong>Reviewers for each reply</strong>
        <input
          className="field"
          name="panel"
          type="number"
          min={1}
          max={LARGEST_PANEL}
          defaultValue={1}
          required
        />
        <span className="muted">With several, the majority decides.</span>
      </label>
      <label>
        <strong>Name, if you want one</strong>
        <input className="field" name="name" maxLength={200} />
      </label>
      <ActionError error={start.error} />
      <div>
        <button
          type="submit"
          className="button primary"
          disabled={start.isPending || (!isOpen && chosen.length === 0)}
        >
          {labels ? 'Start labelling' : 'Start the queue'}
        </button>
      </div>
    </form>
  );
}
