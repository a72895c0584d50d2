import type { ReactNode } from 'react';
import type { Rate } from '../../../src/core/decision.ts';
import { boundsOf, gapsText } from '../../../src/core/rate-text.ts';
import { percent } from '../../../src/core/words.ts';
import { number, rateInWords } from './format.ts';

type Estimate = Pick<Rate, 'rate' | 'lower' | 'upper'>;

interface Props {
  estimate: Estimate;
  /** What it rests on. */
  basis: string;
  title?: string;
  children?: ReactNode;
}

/** The one way a percentage is shown: never without its count and interval. */
export function PercentFigure({ estimate, basis, title, children }: Props) {
  return (
    <span className="rate" title={title}>
      <strong>{percent(estimate.rate)}</strong>{' '}
      <span className="basis">
        <span>{basis}</span> <span>({boundsOf(estimate)}%)</span>
        {children && <> {children}</>}
      </span>
    </span>
  );
}

export function ShareFigure({ share }: { share: Estimate & { count: number; of: number } }) {
  return <PercentFigure estimate={share} basis={`${number(share.count)}/${number(share.of)}`} />;
}

export function RateFigure({ rate }: { rate: Rate }) {
  const { pass, fail, error } = rate;
  return (
    <PercentFigure
      estimate={rate}
      basis={`${number(pass)}/${number(pass + fail + error)}`}
      title={rateInWords(rate)}
    >
      {error > 0 && <span>{gapsText(rate)}</span>}
    </PercentFigure>
  );
}
