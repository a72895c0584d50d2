import { getRouteApi, Link } from '@tanstack/react-router';
import { useState } from 'react';
import { count, listOf } from '../../../src/core/words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { useAction, useApi, useApiList } from '../data/use-api.ts';
import { pagingOf } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { useReviewer } from '../shell/use-reviewer.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Tag } from '../ui/badge.tsx';
import { Choices } from '../ui/filters.tsx';
import { fullTime } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { LIST } from '../ui/view-link.tsx';
import { ProductionHeader } from './production-header.tsx';

type Alert = Output<'alerts'>['items'][number];

const route = getRouteApi('/production/alerts');
const REFRESH_MS = 10_000;
const ABOUT_A_CONVERSATION = ['critical', 'unchecked', 'tag', 'pattern'];
const STATES = [
  ['All', undefined],
  ['Open', 'open'],
  ['Acknowledged', 'acknowledged'],
] as const;

export function AlertsPage() {
  const { state, page } = route.useSearch();
  const query = useApiList('alerts', { state, ...pagingOf(page) }, REFRESH_MS);
  const choices = STATES.map(([label, own]) => ({ label, change: { state: own }, selected: own === state }));
  return (
    <>
      <ProductionHeader tab="alerts" />
      <div className="sections">
        <Channels />
        <Loaded query={query}>
          {({ total, items }) => (
            <Panel
              id={LIST}
              title={count(total, 'alert')}
              hint="The newest first"
              actions={<Choices label="State" choices={choices} />}
            >
              {items.length === 0 && (
                <Notice title="No alert here">
                  <p>A critical failure, an urgent tag, drift or a silent source raises one.</p>
                </Notice>
              )}
              <ul className="alert-list">
                {items.map((alert) => (
                  <AlertItem key={alert.id} alert={alert} />
                ))}
              </ul>
              <Pager page={page} total={total} />
            </Panel>
          )}
        </Loaded>
      </div>
    </>
  );
}

function Channels() {
  const channels = useApi('monitorStatus', {}).data?.channels;
  if (channels?.length === 0) {
    return (
      <p className="callout" data-tone="unsure">
        Alerts are sent to nobody. Add a webhook or Slack under{' '}
        <code className="inline">alerts.channels</code> in the configuration.
      </p>
    );
  }
  return channels?.map(({ name, undelivered, problem }) => (
    <p key={name} className="callout" data-tone={problem ? 'bad' : 'plain'}>
      <strong>Channel {name}:</strong>{' '}
      {undelivered > 0 ? `${count(undelivered, 'alert')} waiting.` : 'nothing is waiting.'}
      {problem && ` The last try failed: ${problem}`}
    </p>
  ));
}

function AlertItem({ alert }: { alert: Alert }) {
  const { id, text, cause, conversation, raisedAt, historic, waitingFor, acknowledged } = alert;
  const { reviewer } = useReviewer();
  const [isAsking, setAsking] = useState(false);
  const acknowledge = useAction('acknowledgeAlert');
  return (
    <li>
      <div className="row">
        <div>
          <p>{acknowledged ? text : <strong>{text}</strong>}</p>
          <p className="row muted small">
            {fullTime(raisedAt)}
            {conversation ? (
              <Link className="link" to="/production/conversations/$id" params={{ id: conversation }}>
                Read the conversation
              </Link>
            ) : (
              ABOUT_A_CONVERSATION.includes(cause.kind) && <span>Its conversation was erased</span>
            )}
            {historic && <Tag>Not sent: it arrived over a day late</Tag>}
            {waitingFor.length > 0 && <Tag tone="unsure">Not yet delivered to {listOf(waitingFor)}</Tag>}
          </p>
        </div>
        {acknowledged ? (
          <span className="push muted small">
            Acknowledged by {acknowledged.by}, {fullTime(acknowledged.at)}
          </span>
        ) : (
          <IfAllowed route="acknowledgeAlert">
            <button
              type="button"
              className="button push"
              disabled={acknowledge.isPending}
              onClick={() => (reviewer ? acknowledge.mutate({ alert: id, reviewer }) : setAsking(true))}
            >
              Acknowledge{isAsking && reviewer && ` as ${reviewer}`}
            </button>
          </IfAllowed>
        )}
      </div>
      {isAsking && <Named>{() => null}</Named>}
      <ActionError error={acknowledge.error} />
    </li>
  );
}
