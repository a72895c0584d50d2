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

function fewestPasses({ passes }: Scores, row: number): number {
  return passes[row] ?? 0;
}

function mostPasses({ passes, gaps }: Scores, row: number): number {
  return (passes[row] ?? 0) + (gaps[row] ?? 0);
}

/** Which way a case went, where no unknown result could change that. */
function flipAt(before: Scores, after: Scores, row: number): 'worse' | 'better' | undefined {
  if (mostPasses(after, row) < fewestPasses(before, row)) return 'worse';
  return fewestPasses(after, row) > mostPasses(before, row) ? 'better' : undefined;
}

export function flipsOf([first, ...later]: Scores[], applies: Uint8Array) {
  const flipped = { worse: new Uint8Array(applies.length), better: new Uint8Array(applies.length) };
  for (const scores of later) {
    for (let row = 0; first && row < applies.length; row++) {
      const way = applies[row] ? flipAt(first, scores, row) : undefined;
      if (way) flipped[way][row] = 1;
    }
  }
  return flipped;
}

/** For each case, 1 where any of the arrays has a 1. */
export function anyOf(flags: Uint8Array[], cases: number): Uint8Array {
  const any = new Uint8Array(cases);
  for (const own of flags) for (let row = 0; row < cases; row++) if (own[row]) any[row] = 1;
  return any;
}
