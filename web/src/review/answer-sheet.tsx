import { useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Label, ReviewCriterion } from '../../../src/core/label.ts';
import { isTag, OPEN_QUESTION } from '../../../src/core/review-words.ts';
import type { ReviewedItem } from '../../../src/review/queues/desk.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { useKeys } from '../shell/use-keys.ts';
import { MakeCase } from '../triage/make-case.tsx';
import { AnswerButtons, answerKeys } from './answer-buttons.tsx';
import { CommentBox } from './comment-box.tsx';
import { Guidelines } from './guidelines.tsx';
import { JudgeOpinion } from './judge-opinion.tsx';
import type { DeskState } from './use-desk.ts';
import type { DraftAnswer } from './use-notes.ts';

interface Props {
  desk: DeskState;
  reviewed: ReviewedItem;
  criteria: ReviewCriterion[];
  /** Whether to show the judge's opinion after saving. */
  reveal: boolean;
}

/** The focus moves from question to question and then to the button that saves, so Enter always does the next thing. */
export function AnswerSheet({ desk, reviewed, criteria, reveal }: Props) {
  const { item, opinions } = reviewed;
  const hasSeenJudge = opinions.length > 0;
  const sheet = useRef<HTMLElement>(null);
  const [at, setAt] = useState(0);
  const draft = desk.drafts[item.id];
  const rows = criteria.map((criterion) => {
    const saved = reviewed.answers.find((each) => each.criterion === criterion.key);
    const answer: DraftAnswer = draft?.[criterion.key] ?? {
      outcome: saved?.outcome,
      critique: saved?.critique ?? '',
    };
    return { ...criterion, ...answer, opinion: opinions.find((each) => each.criterion === criterion.key) };
  });
  type Row = (typeof rows)[number];
  const unanswered = rows.findIndex(({ outcome }) => !outcome);
  const shared =
    criteria.length > 1
      ? (criteria[0]?.guidelines ?? []).filter((text) =>
          criteria.every(({ guidelines }) => guidelines.includes(text)),
        )
      : [];

  function focus(index: number, part?: 'textarea', options?: FocusOptions): void {
    const stop = sheet.current?.querySelectorAll<HTMLElement>('fieldset, .save')[index];
    (part ? stop?.querySelector(part) : stop)?.focus(options);
  }
  const start = useEffectEvent(() =>
    focus(unanswered < 0 ? (hasSeenJudge ? rows.length : 0) : unanswered, undefined, { preventScroll: true }),
  );
  useLayoutEffect(() => start(), []);

  const change = ({ key, outcome, critique }: Row, to: Partial<DraftAnswer>) =>
    desk.setDraft(item.id, { ...draft, [key]: { outcome, critique, ...to } });

  function answer(row: Row, outcome: Label['outcome']): void {
    change(row, { outcome });
    const wantsReason =
      row.key === OPEN_QUESTION.key || hasSeenJudge || (outcome === 'fail' && !isTag(row.key));
    if (wantsReason) focus(rows.indexOf(row), 'textarea');
    else focus(rows.indexOf(row) + 1);
  }

  function correct(row: Row): void {
    const theirs = row.opinion?.outcome === 'error' ? undefined : row.opinion?.critique;
    if (theirs && !row.critique) change(row, { critique: theirs });
    focus(rows.indexOf(row), 'textarea');
  }

  function save(): void {
    const answers = rows.flatMap(({ key, outcome, critique }) =>
      outcome ? { criterion: key, outcome, critique } : [],
    );
    if (unanswered < 0) desk.save(reviewed, answers, reveal);
    else focus(unanswered);
  }

  const row = rows[at];
  const commented =
    row ?? rows.find(({ opinion, outcome }) => opinion && opinion.outcome !== outcome) ?? rows.at(-1);
  const skip = reviewed.answers.length === 0 ? () => desk.skip(item.id) : undefined;
  useKeys({
    ...(row && answerKeys(row.key, (outcome) => answer(row, outcome))),
    j: () => focus(at + 1),
    k: () => focus(at - 1),
    c: commented && (() => correct(commented)),
    s: skip,
  });

  return (
    <section className="panel sheet" aria-label="Your answers" ref={sheet}>
      <div className="questions">
        {hasSeenJudge && (
          <p className="sheet-note" role="status">
            <strong>Saved.</strong> Your first answers are kept as they were. Anything you change now is
            recorded beside them, as a second thought.
          </p>
        )}
        {shared.length > 0 && (
          <div className="sheet-note">
            <h2>For every question</h2>
            <Guidelines guidelines={shared} />
          </div>
        )}
        {rows.map((each, index) => (
          <fieldset
            key={each.key}
            className="question"
            tabIndex={-1}
            data-current={index === at}
            onFocus={() => setAt(index)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.target !== event.currentTarget) return;
              event.preventDefault();
              save();
            }}
          >
            <legend>{each.question}</legend>
            <Guidelines guidelines={each.guidelines.filter((text) => !shared.includes(text))} />
            <AnswerButtons
              criterion={each.key}
              outcome={each.outcome}
              onAnswer={(outcome) => answer(each, outcome)}
            />
            {each.opinion && (
              <JudgeOpinion
                criterion={each}
                opinion={each.opinion}
                own={each.outcome}
                onCorrect={() => correct(each)}
              />
            )}
            <CommentBox
              label={
                each.outcome === 'fail' && !isTag(each.key)
                  ? 'What is wrong with it?'
                  : 'Comment, if you have one'
              }
              value={each.critique}
              onChange={(critique) => change(each, { critique })}
              onDone={() => focus(index + 1)}
            />
          </fieldset>
        ))}
        {reviewed.conversation && (
          <IfAllowed route="promote">
            <div className="sheet-note stack">
              <h2>Keep it from happening again</h2>
              <MakeCase conversation={reviewed.conversation} />
            </div>
          </IfAllowed>
        )}
      </div>
      <footer className="stack">
        {desk.error && (
          <p className="callout" data-tone="bad" role="alert">
            That did not go through. {desk.error.message} What you entered is kept, so you can try again.
          </p>
        )}
        <div className="row">
          <button
            type="button"
            className="button primary save"
            onFocus={() => setAt(rows.length)}
            onClick={save}
          >
            {hasSeenJudge ? 'Next' : 'Save'} <kbd>Enter</kbd>
          </button>
          {unanswered >= 0 && (
            <span className="muted small">{rows.filter(({ outcome }) => !outcome).length} to answer</span>
          )}
          <span className="push" />
          {skip && (
            <button type="button" className="button" onClick={skip}>
              Skip <kbd>s</kbd>
            </button>
          )}
          <UndoButton desk={desk} />
        </div>
      </footer>
    </section>
  );
}

export function UndoButton({ desk: { undo } }: { desk: DeskState }) {
  useKeys({ u: undo });
  return (
    <button
      type="button"
      className="button"
      disabled={!undo}
      onClick={undo}
      title="Go back to the item before"
    >
      Undo <kbd>u</kbd>
    </button>
  );
}
