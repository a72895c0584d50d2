import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import type { Label } from '../../../src/core/label.ts';
import { count } from '../../../src/core/words.ts';
import type { Tie } from '../../../src/review/queues/adjudication.ts';
import { post } from '../data/server-source.ts';
import { useAction } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { ReviewerName } from '../shell/reviewer-name.tsx';
import { useKeys } from '../shell/use-keys.ts';
import { useStored } from '../shell/use-stored.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Badge } from '../ui/badge.tsx';
import { Notice } from '../ui/notice.tsx';
import { AnswerButtons, answerKeys, answerLook } from './answer-buttons.tsx';
import { CommentBox } from './comment-box.tsx';
import { Guidelines } from './guidelines.tsx';
import { ItemView } from './item-view.tsx';

type Desk = { queue: string; reviewer: string };

export function TiesPage() {
  const { queue } = useParams({ from: '/review/$queue/ties' });
  return <Named>{(reviewer) => <Ties queue={queue} reviewer={reviewer} />}</Named>;
}

function Ties(desk: Desk) {
  const [offset, setOffset] = useState(0);
  const input = { ...desk, offset };
  const query = useQuery({ queryKey: ['openTie', input], queryFn: () => post('openTie', input), gcTime: 0 });
  const results = { to: '/review/$queue', params: { queue: desk.queue } } as const;
  return (
    <Loaded query={query}>
      {({ total, tie }) => (
        <>
          <PageHeader title="Settle ties" back={{ label: 'Results', link: results }}>
            <span>{count(total, 'tie')} left</span>
            <ReviewerName />
          </PageHeader>
          {tie ? (
            <div className="labelling" key={tie.item.id + tie.criterion.key}>
              <ItemView item={tie.item} />
              <Ruling desk={desk} tie={tie} onSkip={() => setOffset(offset + 1)} />
            </div>
          ) : (
            <Notice title="Every tie is settled">
              <Link {...results} className="button">
                See this queue’s results
              </Link>
            </Notice>
          )}
        </>
      )}
    </Loaded>
  );
}

function Ruling({
  desk,
  tie: { item, criterion, labels },
  onSkip,
}: {
  desk: Desk;
  tie: Tie;
  onSkip: () => void;
}) {
  const [outcome, setOutcome] = useState<Label['outcome']>();
  const [critique, setCritique] = useStored(`tie-${item.id}-${criterion.key}-${desk.reviewer}`);
  const question = useRef<HTMLFieldSetElement>(null);
  const settle = useAction('settleTie');
  const isReady = outcome !== undefined && critique.trim() !== '' && !settle.isPending;
  function answer(chosen: Label['outcome']): void {
    setOutcome(chosen);
    question.current?.querySelector('textarea')?.focus();
  }
  function save(): void {
    if (!isReady) return;
    const ruling = { ...desk, item: item.id, criterion: criterion.key, outcome, critique };
    settle.mutateAsync(ruling).then(
      () => setCritique(''),
      () => {},
    );
  }
  useKeys({ ...answerKeys(criterion.key, answer), s: onSkip });
  return (
    <section className="panel sheet" aria-label="Your ruling">
      <div className="questions">
        <fieldset className="question" tabIndex={-1} ref={question}>
          <legend>{criterion.question}</legend>
          <Guidelines guidelines={criterion.guidelines} />
          {labels.map((label) => (
            <div key={label.reviewer} className="callout stack opinion" data-tone="plain">
              <div className="row">
                <strong>{label.reviewer}</strong>
                <Badge look={answerLook(criterion.key, label.outcome)} />
              </div>
              {label.critique && <p className="text">{label.critique}</p>}
            </div>
          ))}
          <AnswerButtons criterion={criterion.key} outcome={outcome} onAnswer={answer} />
          <CommentBox label="What decided it?" value={critique} onChange={setCritique} onDone={save} />
        </fieldset>
      </div>
      <footer className="stack">
        <ActionError error={settle.error} />
        <div className="row">
          <button type="button" className="button primary" disabled={!isReady} onClick={save}>
            Settle <kbd>Enter</kbd>
          </button>
          <button type="button" className="button push" onClick={onSkip}>
            Skip <kbd>s</kbd>
          </button>
        </div>
      </footer>
    </section>
  );
}
