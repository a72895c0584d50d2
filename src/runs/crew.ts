import { enterSample, type LedgerSuite } from '../core/ledger.ts';
import type { Work } from '../core/result.ts';
import type { Run } from '../core/run.ts';
import { cacheReader } from '../store/cache-reader.ts';
import { ResultWriter } from '../store/result-writer.ts';
import { readResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { charge, type Stop } from './allowance.ts';
import type { Located } from './case-index.ts';
import { type Performing, performer } from './performer.ts';

/** Who performs a run's work items: this process, or workers. */
export interface Crew {
  /** How many items it should be given at once. */
  readonly concurrency: number;
  /** Resolves once the result is stored and in the ledger, and its cost is in the run's progress. */
  perform(work: Work, located: Located): Promise<void>;
  /** Makes one of the executor's own writes, which are harmless to repeat. */
  write(write: () => Promise<void>): Promise<void>;
  /** After this, no more results come. */
  dismiss(hasFinished: boolean): Promise<void>;
}

export interface Engagement {
  run: Run;
  ledger: LedgerSuite[];
  signal: AbortSignal;
  /** Aborts the signal. The run stops for this reason, and can be resumed. */
  stop(reason: Stop): void;
  /** Aborts the signal. The run ends with this error. */
  fail(error: unknown): void;
}

export type Hire = (engagement: Engagement) => Promise<Crew>;

export function localCrew(
  store: Store,
  {
    responders,
    concurrency,
    cache,
  }: Pick<Performing, 'responders'> & { concurrency: number; cache: boolean },
): Hire {
  return async ({ run, signal }) => {
    const writer = new ResultWriter(store, run.id, run.progress);
    const perform = performer({
      run,
      responders,
      lookUp: cache ? cacheReader(store) : undefined,
      onUsage: (usage) => charge(run.progress.spent, usage),
    });
    return {
      concurrency,
      perform: async (work, { suite, item, entry }) =>
        perform({
          work,
          suite,
          item,
          signal,
          stored: entry[work.side][work.sample] && (await readResult(store, run.id, work)),
          async write(finished) {
            await writer.write(finished);
            enterSample(entry, work.side, work.sample, finished.sample);
          },
        }),
      write: (write) => write(),
      async dismiss() {},
    };
  };
}
