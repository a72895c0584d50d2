import type { Example } from '../../core/alignment.ts';
import type { Cache } from '../../core/cache.ts';
import type { Item, Opinion, ReviewCriterion } from '../../core/label.ts';
import type { Verdict } from '../../core/result.ts';

interface Aligned {
  /** As it was put to the experts. */
  criterion: ReviewCriterion;
  bar: number;
}

/** Anything that can be asked for a verdict now: a criterion's judge or check, or a tagger. */
export interface ConfiguredJudge extends Aligned {
  kind: 'configured';
  /** Changes whenever the same item could be graded differently. */
  hash: string;
  /** Those in its prompt. */
  examples: Pick<Example, 'input' | 'reply'>[];
  cacheScope: string;
  servedAt?: string;
  /** Without a cache, the call is a fresh one. Only a `UsageError` or the signal rejects. */
  grade(item: Item, cache?: Cache): Promise<Verdict>;
}

/** A judge that ran elsewhere. */
export interface RecordedJudge extends Aligned {
  kind: 'recorded';
  name: string;
  /** By item. */
  verdicts: Map<string, Opinion>;
}

export type Judge = ConfiguredJudge | RecordedJudge;
