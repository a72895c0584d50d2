import { signTest } from './binomial.ts';
import { type Interval, Z_95 } from './intervals.ts';

/** Sums over cases of each one's change in pass rate, which lies between −1 and 1. */
export interface PairedSums {
  cases: number;
  sum: number;
  squares: number;
}

/** Cases that flipped for certain, and those that did if every unknown result goes that way, the certain included. */
export interface Flips {
  worse: number;
  better: number;
  perhapsWorse: number;
  perhapsBetter: number;
}

/**
 * The 95% interval of the mean change, with two added cases of +1 and −1, so that it keeps its width where few
 * cases flip. With one sample a case this is Bonett and Price's interval.
 */
export function pairedInterval({ cases, sum, squares }: PairedSums): Interval {
  const n = cases + 2;
  const mean = sum / n;
  const half = Z_95 * Math.sqrt(((squares + 2) / n - mean ** 2) / n);
  return { lower: Math.max(-1, mean - half), upper: Math.min(1, mean + half) };
}

/** The exact two-sided sign test, with every unknown result counted against a difference. */
export function pairedTest({ worse, better, perhapsWorse, perhapsBetter }: Flips) {
  const [fell, rose] = [signTest(worse, perhapsBetter), signTest(better, perhapsWorse)];
  return { direction: fell < rose ? 'worse' : 'better', p: Math.min(1, 2 * Math.min(fell, rose)) } as const;
}
