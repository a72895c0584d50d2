import { useQueries } from '@tanstack/react-query';
import { getRouteApi, Link, linkOptions } from '@tanstack/react-router';
import { openingMessages } from '../../../src/core/case.ts';
import type { Column } from '../../../src/core/comparison.ts';
import type { CaseDetail, CaseSample } from '../../../src/server/api/types.ts';
import { CaseFacts } from '../case/case-facts.tsx';
import { CaseStepper, pageWithNeighbours } from '../case/case-stepper.tsx';
import { MissingReply } from '../case/conversation.tsx';
import { MessageCard } from '../case/message-card.tsx';
import { worstSample } from '../case/samples.ts';
import { VerdictList } from '../case/verdict-list.tsx';
import { parseQuery, queryString } from '../data/query-string.ts';
import { snapshot } from '../data/source.ts';
import { apiQuery, useApi } from '../data/use-api.ts';
import { comparedCasesInput, comparisonView } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { Panel } from '../ui/panel.tsx';
import { ReplyDiff } from './reply-diff.tsx';

const route = getRouteApi('/compare/case');

export function ComparedCasePage() {
  const { columns } = route.useSearch();
  return (
    <Loaded query={useApi('comparison', { columns })}>
      {(comparison) => <SideBySide columns={comparison.columns} />}
    </Loaded>
  );
}

function SideBySide({ columns }: { columns: Column[] }) {
  const view = route.useSearch();
  const { suite, id } = view;
  const listView = comparisonView({ ...parseQuery(view.list), columns: view.columns });
  const list = useApi('comparedCases', {
    ...comparedCasesInput(listView),
    ...pageWithNeighbours(listView.page),
  });
  const row = list.data?.items.find((item) => item.suite === suite && item.id === id);
  const details = useQueries({
    queries: [...new Set(columns.map(({ run }) => run))].map((run) => apiQuery('case', { run, suite, id })),
    combine: (results) => ({
      data: results.every(({ data }) => data) ? results.flatMap(({ data }) => data ?? []) : undefined,
      error: results.find(({ error }) => error)?.error ?? null,
    }),
  });
  const stepper = (
    <CaseStepper
      current={view}
      list={list.data}
      page={listView.page}
      linkTo={(item, page) =>
        linkOptions({
          to: '/compare/case',
          search: {
            columns: view.columns,
            suite: item.suite,
            id: item.id,
            list: queryString({ ...listView, columns: undefined, page }) || undefined,
          },
        })
      }
    />
  );
  return (
    <>
      <PageHeader
        title={id}
        tabTitle="A case side by side"
        back={{ label: 'Comparison', link: linkOptions({ to: '/compare', search: listView }) }}
        actions={stepper}
      >
        <span>{[suite, details.data?.[0]?.category].filter(Boolean).join(' / ')}</span>
        {row && row.worse.length > 0 && <span>Worse on {row.worse.join(', ')}</span>}
        {row && row.better.length > 0 && <span>Better on {row.better.join(', ')}</span>}
      </PageHeader>
      <Loaded query={details}>
        {(loaded) => (
          <Replies
            key={`${suite}\n${id}`}
            sides={columns.flatMap((column, index) => {
              const detail = loaded.find(({ run }) => run === column.run);
              const samples =
                detail?.samples.filter(({ side, screening }) => side === column.side && screening) ?? [];
              const listed = samples.find(({ sample }) => sample === row?.replies[index]?.sample);
              return detail ? { column, detail, sample: listed ?? worstSample(samples) } : [];
            })}
          />
        )}
      </Loaded>
    </>
  );
}

interface ShownSide {
  column: Column;
  detail: CaseDetail;
  sample: CaseSample | undefined;
}

function Replies({ sides }: { sides: ShownSide[] }) {
  const testCase = sides[0]?.detail.case;
  if (!testCase) return null;
  const replies = sides.map(({ sample }) => lastReply(sample));
  const texts = replies.map((reply) => reply?.message.content ?? null);
  return (
    <>
      <section className="stack">
        <h2 className="unseen">Input</h2>
        {openingMessages(testCase.input).map((message, index) => (
          <MessageCard key={index} message={message} />
        ))}
      </section>
      <div className="side-by-side">
        {sides.map(({ column: { reference, label, run, side }, detail, sample }, index) => {
          const reply = replies[index];
          const allSamples = !snapshot && (
            <Link
              className="link small"
              to="/runs/$run/case"
              params={{ run }}
              search={{ suite: detail.suite, id: testCase.id, side, sample: sample?.sample }}
            >
              Open in its run
            </Link>
          );
          return (
            <Panel key={reference} title={label} actions={allSamples}>
              <div className="inset">
                {reply && (
                  <MessageCard {...reply}>
                    <ReplyDiff replies={texts} column={index} />
                  </MessageCard>
                )}
                <MissingReply answer={sample?.answer} />
              </div>
              {sample && (
                <VerdictList
                  detail={detail}
                  sample={sample}
                  beside={sides.flatMap((each) => each.sample ?? [])}
                />
              )}
            </Panel>
          );
        })}
      </div>
      <CaseFacts testCase={testCase} />
    </>
  );
}

function lastReply(sample: CaseSample | undefined) {
  if (sample?.answer.status !== 'answered') return undefined;
  const { messages, turns } = sample.answer.transcript;
  const turn = turns.at(-1);
  const message = turn && messages[turn.message];
  return message && { message, turn };
}
