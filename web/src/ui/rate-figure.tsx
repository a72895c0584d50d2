import type { Rate } from '../../../src/core/decision.ts';
import { boundsOf, gapsText } from '../../../src/core/rate-text.ts';
import { percent } from '../../../src/core/words.ts';
import { passesOf, rateInWords } from './format.ts';

/** The one way a rate is shown: never without its count and interval. */
export function RateFigure({ rate }: { rate: Rate }) {
  return (
    <span className="rate" title={rateInWords(rate)}>
      <strong>{percent(rate.rate)}</strong>{' '}
      <span className="basis">
        <span>{passesOf(rate)}</span> <span>({boundsOf(rate)}%)</span>
        {rate.error > 0 && ' '}
        {rate.error > 0 && <span>{gapsText(rate)}</span>}
      </span>
    </span>
  );
}
