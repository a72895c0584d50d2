import { sleep } from '../../core/abort.ts';
import { type HeldJob, reserveCalls } from '../../store/backlog.ts';
import type { Store } from '../../store/store.ts';
import type { Watch } from './watch.ts';

const WAIT_MS = 100;

/** Reads the day's spending, and says whether the budget would be used up after some more calls. */
export type Gauge = (store: Store) => Promise<(moreCalls: number) => boolean>;

/**
 * Resolves with whether a job may make its calls today. Those that other jobs are making, in any process, count as
 * made, and it waits where the answer depends on them. So a budget is overrun by one conversation at most.
 */
export async function claimBudget({ store, signal }: Watch, job: HeldJob, calls: number, gauge: Gauge) {
  for (;;) {
    let isSpent = false;
    const isReserved = await reserveCalls(store, job, calls, async (inside, underWay) => {
      const isSpentAfter = await gauge(inside);
      isSpent = isSpentAfter(0);
      return !isSpentAfter(underWay);
    });
    if (isReserved || isSpent) return isReserved;
    await sleep(WAIT_MS, signal);
  }
}
