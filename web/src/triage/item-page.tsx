import { Link, useParams } from '@tanstack/react-router';
import { useState } from 'react';
import { type BacklogItem, type Example, isBadReply } from '../../../src/core/triage.ts';
import {
  CASE_STATES,
  FAULT_WORDS,
  factsOf,
  nextStepOf,
  originText,
  withheldText,
} from '../../../src/core/triage-words.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { Fold } from '../case/fold.tsx';
import { useAction, useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { JsonView, structureOf } from '../ui/json-view.tsx';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { ItemTags } from './item-tags.tsx';
import { MakeCase } from './make-case.tsx';

export function ItemPage() {
  const query = useApi('backlogItem', useParams({ from: '/triage/$item' }));
  return <Loaded query={query}>{(item) => <Page key={item.id} item={item} />}</Loaded>;
}

function Page({ item }: { item: BacklogItem }) {
  const { id, name, title, fault, examples, withheld, closed } = item;
  return (
    <>
      <PageHeader
        title={name ?? title}
        tabTitle={title}
        back={{ label: 'Triage', link: { to: '/triage' } }}
        badge={<ItemTags item={item} />}
      >
        {[id, FAULT_WORDS[fault], name && title].filter(Boolean).join(' · ')}
      </PageHeader>
      <div className="backlog-item">
        <div className="sections">
          <Panel title="What is known">
            <div className="inset stack">
              <Facts>
                {factsOf({ ...item, cases: [] }).map(([fact, text]) => (
                  <Fact key={fact} name={fact}>
                    {text}
                  </Fact>
                ))}
                <Fact name="Next">{!closed && <Prose>{nextStepOf(item)}</Prose>}</Fact>
              </Facts>
              <IfAllowed route="setItemStatus">
                <StatusButton item={item} />
              </IfAllowed>
            </div>
          </Panel>
          {isBadReply(item) && <RegressionCases item={item} />}
        </div>
        <Panel title="Examples">
          <ul className="backlog-examples">
            {examples.map((example) => (
              <ExampleCard key={JSON.stringify(example.origin)} example={example} item={item} />
            ))}
            {withheld > 0 && <li className="muted">{withheldText(item)}</li>}
            {examples.length + withheld === 0 && <li className="muted">None is left in the store.</li>}
          </ul>
        </Panel>
      </div>
    </>
  );
}

function StatusButton({ item: { id, closed } }: { item: BacklogItem }) {
  const { mutate, isPending, error } = useAction('setItemStatus');
  const { reviewer } = useReviewer();
  const [needsName, setNeedsName] = useState(false);
  const button = (name: string) => (
    <div className="row">
      <button
        type="button"
        className="button"
        disabled={isPending}
        onClick={() =>
          name ? mutate({ item: id, reviewer: name, status: closed ? 'open' : 'closed' }) : setNeedsName(true)
        }
      >
        {closed ? 'Reopen' : 'Close'}
      </button>
      <span className="muted">A closed item reopens if its failure happens again.</span>
    </div>
  );
  return (
    <>
      {needsName ? <Named>{button}</Named> : button(reviewer)}
      <ActionError error={error} />
    </>
  );
}

function RegressionCases({ item: { cases } }: { item: BacklogItem }) {
  return (
    <Panel title="Regression cases">
      <div className="inset stack">
        {cases.length === 0 && (
          <p className="muted">None yet. Make one from a conversation that an expert failed.</p>
        )}
        {cases.map(({ suite, id, state }) => (
          <p key={id}>
            <Link
              className="link"
              to="/cases/drafts"
              search={{ suite, draft: id, status: state === 'draft' ? undefined : 'accepted' }}
            >
              {suite}/{id}
            </Link>{' '}
            <span className="muted">{CASE_STATES[state]}</span>
          </p>
        ))}
      </div>
    </Panel>
  );
}

function ExampleCard({ example, item }: { example: Example; item: BacklogItem }) {
  const { origin, exchange, expert, critique } = example;
  const said = (who: string, text?: string) => (
    <Fact name={who}>{text && <p className="text">{text}</p>}</Fact>
  );
  return (
    <li className="stack">
      {origin.kind === 'conversation' && (
        <Link className="link" to="/production/conversations/$id" params={{ id: origin.conversation }}>
          {originText(example)}
        </Link>
      )}
      {origin.kind === 'run' && (
        <Link
          className="link"
          to="/runs/$run/case"
          params={{ run: origin.run }}
          search={{ suite: origin.suite, id: origin.caseId, sample: origin.sample }}
        >
          {originText(example)}
        </Link>
      )}
      {origin.kind === 'item' && <strong>{originText(example)}</strong>}
      <Facts>
        {said('Expert', expert)}
        {said('Critique', critique)}
        <Fact name="Message">
          {exchange?.input && (
            <Fold>
              <JsonView value={structureOf(exchange.input) ?? exchange.input} />
            </Fold>
          )}
        </Fact>
        {said('Reply', exchange?.reply)}
      </Facts>
      {origin.kind === 'conversation' && expert !== undefined && isBadReply(item) && (
        <IfAllowed route="promote">
          <MakeCase conversation={origin.conversation} criterion={item.criterion} />
        </IfAllowed>
      )}
    </li>
  );
}
