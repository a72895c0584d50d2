import type { CriterionKey, Label } from '../../../src/core/label.ts';
import { isTag, outcomeWord } from '../../../src/core/review-words.ts';
import type { Look } from '../ui/badge.tsx';
import { Icon } from '../ui/icon.tsx';
import { OUTCOMES } from '../ui/looks.ts';

type Ruling = Label['outcome'];

/** The outcomes that a yes and a no stand for. */
function yesAndNo(criterion: CriterionKey): [Ruling, Ruling] {
  return isTag(criterion) ? ['fail', 'pass'] : ['pass', 'fail'];
}

/** A tag that applies is no fault, so it is not drawn as one. */
export function answerLook(criterion: CriterionKey, outcome: Ruling): Look {
  if (!isTag(criterion)) return OUTCOMES[outcome];
  return {
    tone: 'active',
    icon: outcome === 'fail' ? 'check' : 'dash',
    label: outcomeWord(criterion, outcome),
  };
}

interface Props {
  criterion: CriterionKey;
  outcome: Ruling | undefined;
  onAnswer: (outcome: Ruling) => void;
}

export function AnswerButtons({ criterion, outcome, onAnswer }: Props) {
  const keys = isTag(criterion) ? 'yn' : 'pf';
  return (
    <div className="answers">
      {yesAndNo(criterion).map((each, index) => {
        const { tone, icon, label } = answerLook(criterion, each);
        return (
          <button
            key={each}
            type="button"
            className="button"
            data-tone={tone}
            aria-pressed={each === outcome}
            onClick={() => onAnswer(each)}
          >
            <Icon name={icon} />
            {isTag(criterion) ? label : `${index === 0 ? 'Yes' : 'No'}: ${label.toLowerCase()}`}
            <kbd>{keys[index]}</kbd>
          </button>
        );
      })}
    </div>
  );
}

/** For `useKeys`. Yes and no work for every question; pass and fail mean nothing for a tag. */
export function answerKeys(criterion: CriterionKey, onAnswer: (outcome: Ruling) => void) {
  const [yes, no] = yesAndNo(criterion).map((outcome) => () => onAnswer(outcome));
  return { y: yes, n: no, ...(!isTag(criterion) && { p: yes, f: no }) };
}
