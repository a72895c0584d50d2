import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import { isOpenEnded } from '../../../src/core/review-words.ts';
import { count } from '../../../src/core/words.ts';
import type { CriterionStatus, QueueStatus } from '../../../src/review/queues/queue-status.ts';
import { AssignmentPanel } from '../accounts/assignment-panel.tsx';
import { IfAllowed, useMe } from '../accounts/use-me.ts';
import { apiQuery } from '../data/use-api.ts';
import { WorkbookPanel } from '../sheets/workbook-panel.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { Tag } from '../ui/badge.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { number } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { ShareFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { DraftPanel } from './draft-panel.tsx';
import { aboutQueue, LabelLink, QueueProgress } from './queues-page.tsx';

export function QueuePage() {
  const { queue } = useParams({ from: '/review/$queue' });
  const status = useQuery({ ...apiQuery('queue', { queue }), staleTime: 0 });
  return <Loaded query={status}>{(data) => <Status {...data} />}</Loaded>;
}

function Status({ queue, reviewers, criteria }: QueueStatus) {
  const { person, may } = useMe();
  const ties = criteria.reduce((sum, { tied }) => sum + tied, 0);
  const isPanel = criteria.some(({ compared }) => compared > 0);
  const actions = (
    <>
      <QueueProgress queue={queue} />
      <LabelLink queue={queue} />
    </>
  );
  return (
    <>
      <PageHeader title={queue.name} back={{ label: 'Review', link: { to: '/review' } }} actions={actions}>
        <span>{aboutQueue(queue)}</span>
        <span>Started by {queue.createdBy}</span>
      </PageHeader>
      {ties > 0 && (
        <div className="callout row" data-tone="unsure">
          Reviewers split evenly on {count(ties, 'answer')}. A tie counts for nothing until someone settles
          it.
          <IfAllowed route="openTie">
            <Link to="/review/$queue/ties" params={{ queue: queue.id }} className="button push">
              Settle ties
            </Link>
          </IfAllowed>
        </div>
      )}
      <Panel title="Questions" hint={isPanel && 'The one that reviewers disagree on most comes first'}>
        <Scroller>
          <table className="list">
            <thead>
              <tr>
                <th>Question</th>
                <th className="figure">Settled</th>
                {isPanel && <th className="figure">Tied</th>}
                {isPanel && <th className="figure">All agree</th>}
                {isPanel && <th className="figure">Agreement beyond chance</th>}
              </tr>
            </thead>
            <tbody>
              {criteria.map((criterion) => (
                <CriterionRow key={criterion.key} status={criterion} isPanel={isPanel} />
              ))}
            </tbody>
          </table>
        </Scroller>
        {isPanel && (
          <p className="footnote muted small">
            Agreement beyond chance is Krippendorff’s alpha: 1 is perfect, and 0 is no better than guessing.
            Below 0.667, the guidelines probably need to be clearer.
          </p>
        )}
      </Panel>
      <Panel title="Reviewers">
        <div className="inset">
          {reviewers.length === 0 && <p className="muted">Nobody has labelled an item yet.</p>}
          <Facts>
            {reviewers.map(({ name, items }) => (
              <Fact key={name} name={name}>
                {count(items, 'item')}
              </Fact>
            ))}
          </Facts>
        </div>
      </Panel>
      {person && may('assignQueue') && <AssignmentPanel queue={queue.id} />}
      {may('draftCriteria') && isOpenEnded(queue) && reviewers.length > 0 && <DraftPanel queue={queue.id} />}
      <IfAllowed route="exportWorkbook">
        <WorkbookPanel queue={queue.id} />
      </IfAllowed>
    </>
  );
}

function CriterionRow({ status, isPanel }: { status: CriterionStatus; isPanel: boolean }) {
  const { question, settled, tied, compared, unanimous, alpha, isUnclear, isReworded } = status;
  return (
    <tr>
      <th scope="row" className="asked">
        {question} {isUnclear && <Tag tone="unsure">Guidelines may be unclear</Tag>}{' '}
        {isReworded && <Tag tone="bad">Reworded since, so these answers no longer count</Tag>}
      </th>
      <td className="figure">{number(settled)}</td>
      {isPanel && (
        <>
          <td className="figure">{number(tied)}</td>
          <td className="figure">
            {unanimous && (
              <ShareFigure
                share={{
                  ...unanimous,
                  rate: unanimous.items / compared,
                  count: unanimous.items,
                  of: compared,
                }}
              />
            )}
          </td>
          <td className="figure">{alpha?.toFixed(2) ?? <span className="muted">Cannot tell yet</span>}</td>
        </>
      )}
    </tr>
  );
}
