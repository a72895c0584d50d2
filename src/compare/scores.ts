import { type LedgerCase, Mark } from '../core/ledger.ts';
import type { Side } from '../core/result.ts';
import { isFailure, markAt } from '../gate/decision/marks.ts';

/** One column under one criterion: for each shared case, its passes, and its errors and missing results. */
export interface Scores {
  passes: Uint16Array;
  gaps: Uint16Array;
}

export function scoresOf(cases: LedgerCase[], side: Side, position: number, repeats: number): Scores {
  const scores = { passes: new Uint16Array(cases.length), gaps: new Uint16Array(cases.length) };
  cases.forEach((testCase, row) => {
    let passes = 0;
    let gaps = 0;
    for (let sample = 0; sample < repeats; sample++) {
      const mark = markAt(testCase, side, sample, position);
      if (mark === Mark.pass) passes++;
      else if (!isFailure(mark)) gaps++;
    }
    scores.passes[row] = passes;
    scores.gaps[row] = gaps;
  });
  return scores;
}

export function fewestPasses({ passes }: Scores, row: number): number {
  return passes[row] ?? 0;
}

export function mostPasses({ passes, gaps }: Scores, row: number): number {
  return (passes[row] ?? 0) + (gaps[row] ?? 0);
}

/** Which way a case went, where no unknown result could change that. */
export function flipAt(before: Scores, after: Scores, row: number): 'worse' | 'better' | undefined {
  if (mostPasses(after, row) < fewestPasses(before, row)) return 'worse';
  return fewestPasses(after, row) > mostPasses(before, row) ? 'better' : undefined;
}
