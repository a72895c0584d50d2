import { Link, useParams } from '@tanstack/react-router';
import { useLayoutEffect } from 'react';
import { isOpenEnded } from '../../../src/core/review-words.ts';
import { count } from '../../../src/core/words.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { ReviewerName } from '../shell/reviewer-name.tsx';
import { useStored } from '../shell/use-stored.ts';
import { number } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { ProgressBar } from '../ui/progress-bar.tsx';
import { AnswerSheet, UndoButton } from './answer-sheet.tsx';
import { ItemView } from './item-view.tsx';
import { type DeskState, useDesk } from './use-desk.ts';
import type { NextItems } from './use-next-items.ts';

export function LabelPage() {
  const { queue } = useParams({ from: '/review/$queue/label' });
  return <Named>{(reviewer) => <Labelling queue={queue} reviewer={reviewer} />}</Named>;
}

function Labelling({ queue, reviewer }: { queue: string; reviewer: string }) {
  const desk = useDesk(queue, reviewer);
  const { current, next } = desk;
  // A failed fetch ahead must not take away the item that is being read.
  return (
    <>
      {next.error && (current || desk.unsent > 0) && <Interruption desk={desk} error={next.error} />}
      <Loaded query={{ data: next.data, error: current && next.data ? null : next.error }}>
        {(taken) => <Desk desk={desk} {...taken} />}
      </Loaded>
    </>
  );
}

function Interruption({ desk: { unsent, recount }, error }: { desk: DeskState; error: Error }) {
  return (
    <div className="callout row" data-tone="bad" role="alert">
      {error.message}{' '}
      {unsent > 0 &&
        `Not saved yet: ${count(unsent, 'item')}. This browser keeps your answers, and sends them when you try again or come back to this page.`}
      <button type="button" className="button push" onClick={recount}>
        Try again
      </button>
    </div>
  );
}

function Desk({ desk, queue, progress }: { desk: DeskState } & NextItems) {
  const { current } = desk;
  const [hidesJudge, setHidesJudge] = useStored('hide-judge');
  const id = current?.item.id;
  useLayoutEffect(() => void (id && window.scrollTo(0, 0)), [id]);
  const total = progress.done + progress.left + progress.skipped;
  const actions = (
    <ProgressBar progress={{ done: progress.done, total }} label="Items done">
      done{progress.skipped > 0 && `, ${number(progress.skipped)} skipped`}
    </ProgressBar>
  );
  return (
    <>
      <PageHeader title={queue.name} back={{ label: 'Review', link: { to: '/review' } }} actions={actions}>
        <ReviewerName />
        {!isOpenEnded(queue) && (
          <label className="check">
            <input
              type="checkbox"
              checked={!hidesJudge}
              onChange={({ target }) => setHidesJudge(target.checked ? '' : 'yes')}
            />
            Show the AI judge’s opinion after I save
          </label>
        )}
      </PageHeader>
      {current && progress.done === 0 && current.answers.length === 0 && (
        <p className="callout" data-tone="active">
          Read the reply, answer each question, and save. If you cannot tell, skip it. You can stop at any
          time and carry on later.
        </p>
      )}
      {current && (
        <div className="labelling" key={id} data-item={id}>
          <ItemView item={current.item} />
          <AnswerSheet
            key={current.opinions.length}
            desk={desk}
            reviewed={current}
            criteria={queue.criteria.filter(({ key }) => current.item.criteria.includes(key))}
            reveal={!hidesJudge && !isOpenEnded(queue)}
          />
        </div>
      )}
      {!current && !desk.isLoading && (
        <Notice title={progress.skipped > 0 ? 'Only skipped items are left' : 'Nothing is left for you here'}>
          <p>You labelled {count(progress.done, 'item')}, and all of it is saved.</p>
          <p className="muted">A run’s reply whose verdict you have already read is left for someone else.</p>
          <div className="row">
            {progress.skipped > 0 && (
              <button type="button" className="button primary" onClick={desk.restoreSkipped}>
                Look again at {count(progress.skipped, 'skipped item')}
              </button>
            )}
            <Link to="/review/$queue" params={{ queue: queue.id }} className="button">
              See this queue’s results
            </Link>
            <UndoButton desk={desk} />
          </div>
        </Notice>
      )}
    </>
  );
}
