import { type LedgerCase, Mark } from '../core/ledger.ts';
import type { Side } from '../core/result.ts';
import { countMarks, screeningMarks } from '../gate/decision/marks.ts';

/** One column under one criterion: for each kind of case, its passes, its unknown results, and the missing among those. */
export interface Scores {
  passes: Uint16Array;
  gaps: Uint16Array;
  missing: Uint16Array;
}

export function scoresOf(cases: LedgerCase[], side: Side, position: number, repeats: number): Scores {
  const zeros = () => new Uint16Array(cases.length);
  const scores = { passes: zeros(), gaps: zeros(), missing: zeros() };
  cases.forEach((testCase, kind) => {
    const marks = screeningMarks(testCase, side, position, repeats);
    const missing = countMarks(marks, Mark.none);
    scores.passes[kind] = countMarks(marks, Mark.pass);
    scores.gaps[kind] = countMarks(marks, Mark.error) + missing;
    scores.missing[kind] = missing;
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
