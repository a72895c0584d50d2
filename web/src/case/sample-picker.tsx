import { Link } from '@tanstack/react-router';
import type { CaseSample } from '../../../src/server/api/types.ts';
import { Icon } from '../ui/icon.tsx';
import { OUTCOMES, SIDES } from '../ui/looks.ts';
import { sampleOutcome } from './samples.ts';

export function SamplePicker({
  samples,
  current,
}: {
  samples: CaseSample[];
  current: CaseSample | undefined;
}) {
  if (samples.length < 2) return null;
  return (
    <nav className="panel row samples" aria-label="Samples">
      {[...Map.groupBy(samples, ({ side }) => side)].map(([side, ofSide]) => (
        <div className="row" key={side}>
          <strong>{SIDES[side]}</strong>
          {ofSide.map((each) => {
            const { tone, icon, label } = OUTCOMES[sampleOutcome(each)];
            const name = `${SIDES[side]}, sample ${each.sample}${each.screening ? '' : ', taken to confirm'}: ${label}`;
            return (
              <Link
                key={each.sample}
                from="/runs/$run/case"
                search={(view) => ({ ...view, side, sample: each.sample })}
                replace
                resetScroll={false}
                className="tag"
                data-tone={tone}
                aria-current={each === current || undefined}
                aria-label={name}
                title={name}
              >
                <Icon name={icon} />#{each.sample}
              </Link>
            );
          })}
          <span className="muted small">
            {ofSide.filter((each) => sampleOutcome(each) === 'pass').length} of {ofSide.length} passed
          </span>
        </div>
      ))}
    </nav>
  );
}
