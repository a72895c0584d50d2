import type { Label, Opinion, ReviewCriterion } from '../../../src/core/label.ts';
import { Badge } from '../ui/badge.tsx';
import { answerLook } from './answer-buttons.tsx';

interface Props {
  criterion: ReviewCriterion;
  opinion: Opinion;
  own: Label['outcome'] | undefined;
  onCorrect: () => void;
}

export function JudgeOpinion({ criterion, opinion: { outcome, critique }, own, onCorrect }: Props) {
  const grader = criterion.isCheck ? 'The automatic check' : 'The AI judge';
  if (outcome === 'error')
    return (
      <p className="callout" data-tone="plain">
        {grader} could not answer this one.
      </p>
    );
  const agrees = outcome === own;
  return (
    <div className="callout stack opinion" data-tone={agrees ? 'plain' : 'unsure'}>
      <div className="row">
        <strong>
          {grader} {agrees ? 'agrees' : 'disagrees'}
        </strong>
        <Badge look={answerLook(criterion.key, outcome)} />
        {!criterion.isCheck && (
          <button type="button" className="link small plain-button push" onClick={onCorrect}>
            Correct its reasoning
          </button>
        )}
      </div>
      <p className="text">{critique}</p>
    </div>
  );
}
