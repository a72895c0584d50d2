import type { Cache } from '../core/cache.ts';
import type { Case } from '../core/case.ts';
import type { Verdict } from '../core/result.ts';
import type { ReadImage, Transcript } from '../core/transcript.ts';

/** What a criterion may know of a case besides its transcript. A production conversation has little of it. */
export type CaseFacts = Partial<Pick<Case, 'input' | 'context' | 'expected' | 'notes' | 'segments'>>;

export type Need = 'expected' | 'hiddenFacts';

export interface GradeCall {
  readImage: ReadImage;
  signal: AbortSignal;
  cache?: Cache;
}

export interface Grader {
  /** Changes whenever the same transcript could be graded differently. */
  hash: string;
  /** The facts that a case must have. Without one of them, its verdict is an `error`. */
  needs: readonly Need[];
  /** A check or judge that cannot answer gives the outcome `error`. Only a `UsageError` or the signal rejects. */
  grade(transcript: Transcript, facts: CaseFacts, call: GradeCall): Promise<Verdict>;
  close(): Promise<void>;
}
