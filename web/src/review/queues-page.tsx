import { Link } from '@tanstack/react-router';
import { isOpenEnded } from '../../../src/core/review-words.ts';
import { count } from '../../../src/core/words.ts';
import type { QueueSummary } from '../../../src/review/queues/queue-status.ts';
import { useMe } from '../accounts/use-me.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { timeAgo } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { ProgressBar } from '../ui/progress-bar.tsx';

export function QueuesPage() {
  const { may } = useMe();
  return (
    <>
      <PageHeader title="Review">
        <span>
          Replies that wait for an expert’s answer. Your answers show whether the AI judges can be trusted.
        </span>
      </PageHeader>
      <Loaded query={useApi('queues', {})}>
        {({ items }) =>
          items.length > 0 ? (
            <ul className="panel queues">
              {items.map((queue) => (
                <QueueRow key={queue.id} queue={queue} />
              ))}
            </ul>
          ) : (
            <Notice title="Nothing waits for review">
              {may('startQueue') ? (
                <>
                  <p>Open a run, and choose “Review replies” to draw some of its replies.</p>
                  <Link to="/" className="button primary">
                    Choose a run
                  </Link>
                </>
              ) : (
                <p>A queue appears here once it is started and open to you.</p>
              )}
            </Notice>
          )
        }
      </Loaded>
    </>
  );
}

function QueueRow({ queue }: { queue: QueueSummary }) {
  return (
    <li className="row">
      <div>
        <h2>{queue.name}</h2>
        <p className="muted">
          {aboutQueue(queue)} · {timeAgo(queue.createdAt)}
        </p>
      </div>
      <div className="row push">
        <QueueProgress queue={queue} />
        <Link to="/review/$queue" params={{ queue: queue.id }} className="button">
          Results
        </Link>
        <LabelLink queue={queue} />
      </div>
    </li>
  );
}

export function aboutQueue(queue: QueueSummary): string {
  const asks = isOpenEnded(queue)
    ? 'A first look, in your own words'
    : count(queue.criteria.length, 'question');
  return `${asks} · ${count(queue.reviewersPerItem, 'reviewer')} for each item`;
}

export function QueueProgress({ queue: { finished, items } }: { queue: QueueSummary }) {
  return (
    <ProgressBar progress={{ done: finished, total: items }} label="Items finished">
      finished
    </ProgressBar>
  );
}

export function LabelLink({ queue: { id, finished, items } }: { queue: QueueSummary }) {
  if (!useMe().may('takeItems') || finished === items) return null;
  return (
    <Link to="/review/$queue/label" params={{ queue: id }} className="button primary">
      Label
    </Link>
  );
}
