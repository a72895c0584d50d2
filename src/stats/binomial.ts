import { betaCdf } from './beta.ts';

/** P(Binomial(n, p) <= x). */
export function binomialAtMost(x: number, n: number, p: number): number {
  if (x < 0) return 0;
  return x >= n ? 1 : betaCdf(1 - p, n - x, x + 1);
}

/** The exact one-sided McNemar test: how likely so many of the flipped cases are to flip for the worse by chance. */
export function signTest(worse: number, better: number): number {
  return binomialAtMost(better, worse + better, 0.5);
}
