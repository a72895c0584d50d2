import { type LedgerCase, Mark } from '../core/ledger.ts';
import type { Side } from '../core/result.ts';
import { isFailure, markAt } from '../gate/decision/marks.ts';

/** One column under one criterion: for each kind of case, its passes, and its errors and missing results. */
export interface Scores {
  passes: Uint16Array;
  gaps: Uint16Array;
}

export function scoresOf(cases: LedgerCase[], side: Side, position: number, repeats: number): Scores {
  const scores = { passes: new Uint16Array(cases.length), gaps: new Uint16Array(cases.length) };
  cases.forEach((testCase, kind) => {
    let passes = 0;
    let gaps = 0;
    for (let sample = 0; sample < repeats; sample++) {
      const mark = markAt(testCase, side, sample, position);
      if (mark === Mark.pass) passes++;
      else if (!isFailure(mark)) gaps++;
    }
    scores.passes[kind] = passes;
    scores.gaps[kind] = gaps;
  });
  return scores;
}

function fewestPasses({ passes }: Scores, kind: number): number {
  return passes[kind] ?? 0;
}

function mostPasses({ passes, gaps }: Scores, kind: number): number {
  return (passes[kind] ?? 0) + (gaps[kind] ?? 0);
}

/** Which way a case went, where no unknown result could change that. */
function flipAt(before: Scores, after: Scores, kind: number): 'worse' | 'better' | undefined {
  if (mostPasses(after, kind) < fewestPasses(before, kind)) return 'worse';
  return fewestPasses(after, kind) > mostPasses(before, kind) ? 'better' : undefined;
}

export function flipsOf([first, ...later]: Scores[], applies: Uint8Array) {
  const flipped = { worse: new Uint8Array(applies.length), better: new Uint8Array(applies.length) };
  for (const scores of later) {
    for (let kind = 0; first && kind < applies.length; kind++) {
      const way = applies[kind] ? flipAt(first, scores, kind) : undefined;
      if (way) flipped[way][kind] = 1;
    }
  }
  return flipped;
}

/** For each kind of case, 1 where any of the arrays has a 1. */
export function anyOf(flags: Uint8Array[], kinds: number): Uint8Array {
  const any = new Uint8Array(kinds);
  for (const own of flags) for (let kind = 0; kind < kinds; kind++) if (own[kind]) any[kind] = 1;
  return any;
}
