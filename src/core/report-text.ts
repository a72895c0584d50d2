import type { Report, Spent } from './run.ts';
import { count, dollars } from './words.ts';

export function spending({ calls, tokens, cost, unpriced }: Spent): string[] {
  if (tokens === 0) return [count(calls, 'call')];
  const price = unpriced ? (cost > 0 ? `over ${dollars(cost)}` : 'price unknown') : dollars(cost);
  return [count(calls, 'call'), count(tokens, 'token'), price];
}

export function meaningOfPass({ kind, against }: Report): string {
  if (kind !== 'gate')
    return 'No rule was broken in these samples. Only `countersign gate` decides on a release.';
  return against === null
    ? 'No rule was broken on these cases.'
    : 'No rule was broken, and no regression was confirmed on these cases.';
}
