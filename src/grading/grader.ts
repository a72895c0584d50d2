import type { Cache } from '../core/cache.ts';
import type { CaseFacts } from '../core/case.ts';
import type { MeasureName } from '../core/measures.ts';
import type { Verdict } from '../core/result.ts';
import type { ReadImage, Transcript } from '../core/transcript.ts';

export type Need = 'expected' | 'hiddenFacts' | 'criteria';

export interface GradeCall {
  readImage: ReadImage;
  signal: AbortSignal;
  cache?: Cache;
  /** Of a criterion on replies: grades only this one of `turns`, exactly as it would be among the others. */
  turn?: number;
}

export interface Grader {
  /** Changes whenever the same transcript could be graded differently. */
  hash: string;
  /** The facts that a case must have. Without one of them, its verdict is an `error`. */
  needs: readonly Need[];
  /** Rejects with a `UsageError` for a fault in the criteria that a case carries. */
  vet?(facts: CaseFacts, place: string): Promise<void>;
  /** What its verdicts' value is. Absent where they have none. */
  measures?: MeasureName;
  /** A check or judge that cannot answer gives the outcome `error`. Only a `UsageError` or the signal rejects. */
  grade(transcript: Transcript, facts: CaseFacts, call: GradeCall): Promise<Verdict>;
  close(): Promise<void>;
}
