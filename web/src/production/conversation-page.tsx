import { getRouteApi, Link, linkOptions } from '@tanstack/react-router';
import { asText } from '../../../src/core/json.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { MessageCard } from '../case/message-card.tsx';
import { GRAVITY } from '../case/samples.ts';
import { parseQuery } from '../data/query-string.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { Badge } from '../ui/badge.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { fullTime } from '../ui/format.ts';
import { JsonView } from '../ui/json-view.tsx';
import { OUTCOMES } from '../ui/looks.ts';
import { Panel } from '../ui/panel.tsx';
import { ConversationActions } from './conversation-actions.tsx';
import { SpanTree } from './span-tree.tsx';
import { conversationsView } from './views.ts';

type Detail = Output<'conversationDetail'>;

const route = getRouteApi('/production/conversations/$id');
const SPEAKERS = { system: undefined, user: 'Patient', assistant: 'Earlier reply' };

export function ConversationPage() {
  const query = useApi('conversationDetail', route.useParams());
  return <Loaded query={query}>{(detail) => <Page key={detail.conversation.id} detail={detail} />}</Loaded>;
}

function Page({ detail }: { detail: Detail }) {
  const { conversation, verdicts, spans } = detail;
  const { messages, turns } = conversation.transcript;
  const { list } = route.useSearch();
  const faultsAt = (turn: number) =>
    verdicts
      .filter((each) => each.outcome === 'fail' && (each.turn ?? (turns.length > 1 ? -1 : 0)) === turn)
      .map(({ criterion }) => criterion);
  return (
    <>
      <PageHeader
        title={fullTime(conversation.startedAt)}
        tabTitle="A conversation"
        back={{
          label: 'Conversations',
          link: linkOptions({
            to: '/production/conversations',
            search: conversationsView(parseQuery(list)),
            state: { row: conversation.id },
            resetScroll: false,
          }),
        }}
      >
        From {conversation.source}, with identifiers removed where they were recognised
      </PageHeader>
      <div className="sections">
        <div className="conversation-layout">
          <section className="stack">
            <h2 className="unseen">What the patient saw</h2>
            {messages.map((message, index) => {
              const turn = turns.findIndex((each) => each.message === index);
              return turn < 0 ? (
                <MessageCard key={index} message={message} title={SPEAKERS[message.role]} />
              ) : (
                <MessageCard
                  key={index}
                  message={message}
                  title={`Reply ${turn + 1}`}
                  turn={turns[turn]}
                  faults={faultsAt(turn)}
                />
              );
            })}
          </section>
          <div className="sections">
            <Verdicts verdicts={verdicts} />
            <About detail={detail} />
            <ConversationActions detail={detail} />
          </div>
        </div>
        {spans.length > 0 && <SpanTree spans={spans} />}
      </div>
    </>
  );
}

function Verdicts({ verdicts }: Pick<Detail, 'verdicts'>) {
  return (
    <Panel title="Verdicts">
      {verdicts.length === 0 && (
        <p className="inset muted">None. It is outside the sample, or still waiting to be graded.</p>
      )}
      <ul className="verdicts">
        {verdicts
          .toSorted((a, b) => GRAVITY[b.outcome] - GRAVITY[a.outcome])
          .map(({ criterion, outcome, critique, turn }) => (
            <li key={criterion}>
              <div className="row">
                <Badge look={OUTCOMES[outcome]} />
                <strong>{criterion}</strong>
                {turn !== undefined && <span className="muted">at reply {turn + 1}</span>}
              </div>
              <p className="text">{critique}</p>
            </li>
          ))}
      </ul>
    </Panel>
  );
}

function About({ detail: { conversation, tags } }: { detail: Detail }) {
  const { subject, feedback, segments, context } = conversation;
  return (
    <Panel title="About it">
      <div className="inset">
        <Facts>
          <Fact name="Patient">
            {subject && (
              <Link
                className="link"
                to="/production/conversations"
                search={{ subject }}
                title="All of this patient’s conversations"
              >
                {subject}
              </Link>
            )}
          </Fact>
          <Fact name="Tags">
            {tags.length > 0 && (
              <span className="row">
                {tags.map((tag) => (
                  <Link key={tag} className="link" to="/production/conversations" search={{ tag }}>
                    {tag}
                  </Link>
                ))}
              </span>
            )}
          </Fact>
          {feedback.map(({ key, ...given }, index) => (
            <Fact key={index} name={`Feedback: ${key}`}>
              <JsonView value={given} />
            </Fact>
          ))}
          {Object.entries(segments).map(([name, value]) => (
            <Fact key={name} name={name}>
              {asText(value)}
            </Fact>
          ))}
          <Fact name="Context">{context !== undefined && <JsonView value={context} />}</Fact>
        </Facts>
      </div>
    </Panel>
  );
}
