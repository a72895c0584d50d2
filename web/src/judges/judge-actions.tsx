import { isTag } from '../../../src/core/review-words.ts';
import { count } from '../../../src/core/words.ts';
import { useMe } from '../accounts/use-me.ts';
import { useAction } from '../data/use-api.ts';
import { Named } from '../shell/named.tsx';
import { ActionError } from '../ui/action-error.tsx';
import { Command } from '../ui/command.tsx';

interface Props {
  criterion: string;
  recorded: string | undefined;
  labels: number;
  /** How many held-out findings the latest alignment kept back. */
  withheld: number | undefined;
}

export function JudgeActions({ criterion, recorded, labels, withheld = 0 }: Props) {
  const align = useAction('alignJudge');
  const tune = useAction('tuneJudge');
  const isBusy = align.isPending || tune.isPending;
  const { error } = align.submittedAt > tune.submittedAt ? align : tune;
  if (!useMe().may('alignJudge')) return <p className="muted">An engineer or a clinician can measure it.</p>;
  if (labels === 0) {
    return (
      <>
        <p className="muted">
          No reply has a label for this question yet. Draw some for your experts to review:
        </p>
        <Command>{isTag(criterion) ? 'countersign tags review' : 'countersign review create'}</Command>
      </>
    );
  }

  const actionsOf = (reviewer: string) => {
    const measure = (heldOut: 'nothing' | 'figures' | 'disagreements') => () =>
      align.mutate({ criterion, recorded, reviewer, heldOut });
    return [
      {
        name: 'Measure',
        hint: 'Sets the standing. Each new attempt takes more evidence, so practise first.',
        act: measure('figures'),
      },
      {
        name: 'Practise',
        hint: 'Leaves the held-out labels alone, so do it as often as you like.',
        act: measure('nothing'),
      },
      recorded === undefined &&
        !isTag(criterion) && {
          name: 'Suggest changes',
          hint: 'Learns from the experts’ critiques. Nothing changes until you approve.',
          act: () => tune.mutate({ criterion, reviewer }),
        },
      withheld > 0 && {
        name: 'Show held-out',
        hint: `Adds ${count(withheld, 'held-out item')} to the disagreements. That is another look.`,
        act: measure('disagreements'),
      },
    ].filter((action) => action !== false);
  };

  return (
    <Named>
      {(reviewer) => (
        <>
          <ul className="judge-actions">
            {actionsOf(reviewer).map(({ name, hint, act }, index) => (
              <li key={name}>
                <button
                  type="button"
                  className={index === 0 ? 'button primary' : 'button'}
                  disabled={isBusy}
                  onClick={act}
                >
                  {name}
                </button>
                <span className="muted small">{hint}</span>
              </li>
            ))}
          </ul>
          {isBusy && (
            <p role="status">Grading the labelled replies. With a slow model this takes some minutes.</p>
          )}
          <ActionError error={error} />
        </>
      )}
    </Named>
  );
}
