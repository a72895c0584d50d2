import { type LedgerCase, Mark, type Sample } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';

export function markOf(sample: Sample | undefined, position: number): Mark {
  return (sample?.marks[position] ?? Mark.none) as Mark;
}

/** A crash of the baseline is an error, so that a broken baseline cannot excuse the candidate. */
export function markAt(testCase: LedgerCase, side: Side, sample: number, position: number): Mark {
  const mark = markOf(testCase[side][sample], position);
  return mark === Mark.crash && side === 'baseline' ? Mark.error : mark;
}

export function isFailure(mark: Mark): boolean {
  return mark === Mark.fail || mark === Mark.crash;
}

export function countMarks(marks: string, mark: Mark): number {
  return marks.split(mark).length - 1;
}

/** One mark for each screening sample. */
export function screeningMarks(testCase: LedgerCase, side: Side, position: number, repeats: number): string {
  return Array.from({ length: repeats }, (_, sample) => markAt(testCase, side, sample, position)).join('');
}
