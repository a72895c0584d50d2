import type { Rate } from './decision.ts';
import { count, percent } from './words.ts';

/** `90% 27/30 [74–97]`. */
export function rateText(rate: Rate): string {
  const { pass, fail, error } = rate;
  return `${percent(rate.rate)} ${pass}/${pass + fail + error} ${boundsText(rate)} ${gapsText(rate)}`.trimEnd();
}

/** `2 errors, 30 not run`. Empty where every case has a pass or a fail. */
export function gapsText({ error, missing = 0 }: Rate): string {
  const gaps = [
    error > missing && count(error - missing, 'error'),
    missing > 0 && `${missing.toLocaleString('en-US')} not run`,
  ];
  return gaps.filter(Boolean).join(', ');
}

type Bounds = Pick<Rate, 'lower' | 'upper'>;

export const boundsText = (bounds: Bounds) => `[${boundsOf(bounds)}]`;

/** `74–97`: whole percents, rounded outward so that the interval never looks narrower than it is. */
export function boundsOf({ lower, upper }: Bounds): string {
  return `${Math.floor(lower * 100 + 1e-9)}–${Math.ceil(upper * 100 - 1e-9)}`;
}
