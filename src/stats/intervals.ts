import { betaQuantile } from './beta.ts';

export interface Interval {
  lower: number;
  upper: number;
}

export const Z_95 = 1.959963984540054;

/** The 95% Wilson interval of `x` passes in `n` > 0 cases. `x` may be a sum of the cases' means. */
export function wilson(x: number, n: number): Interval {
  const p = x / n;
  const weight = Z_95 ** 2 / n;
  const centre = (p + weight / 2) / (1 + weight);
  const half = (Z_95 * Math.sqrt((p * (1 - p) + weight / 4) / n)) / (1 + weight);
  return { lower: x === 0 ? 0 : centre - half, upper: x === n ? 1 : centre + half };
}

/** Exact bounds, each wrong with probability at most `tail`: 0.05 gives one-sided 95% bounds. */
export function clopperPearson(x: number, n: number, tail: number): Interval {
  return {
    lower: x === 0 ? 0 : betaQuantile(tail, x, n - x + 1),
    upper: x === n ? 1 : betaQuantile(1 - tail, x + 1, n - x),
  };
}
