import { randomUUID } from 'node:crypto';
import { sleep } from '../../core/abort.ts';
import { UsageError } from '../../core/errors.ts';
import { enterSample, type LedgerCase } from '../../core/ledger.ts';
import type { Work } from '../../core/result.ts';
import type { Spent } from '../../core/run.ts';
import { count } from '../../core/words.ts';
import { readSamplesAt } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import {
  closeDispatch,
  type Dispatch,
  endDispatch,
  openDispatch,
  readDispatch,
  renewDispatch,
} from '../../store/workers/dispatches.ts';
import { liveWorkers } from '../../store/workers/roll-call.ts';
import { throughOutages } from '../../store/workers/through-outages.ts';
import { MOST_HOLDERS, WorkQueue } from '../../store/workers/work-queue.ts';
import { restoreLedger } from '../build-ledger.ts';
import type { Located } from '../case-index.ts';
import type { Crew, Engagement, Hire } from '../crew.ts';
import type { Workspace } from '../workspace.ts';
import { Attendance } from './attendance.ts';
import { type Participants, runFingerprints } from './run-fingerprints.ts';

const COLLECT_MS = 40;
const SUPERVISE_MS = 250;
/** Enough for workers that join to find work at once. */
const LEAST_QUEUED = 256;

interface RemoteOptions {
  concurrency?: number;
  maxCost?: number;
  cache?: boolean;
  onNotice?: (notice: string) => void;
}

interface Sent {
  work: Work;
  entry: LedgerCase;
  resolve(): void;
  reject(error: unknown): void;
}

/** Hands a run's items to workers. The run is still decided here, and its caps kept here, item by item. */
export async function remoteCrew(
  workspace: Workspace,
  setup: Participants,
  options: RemoteOptions,
): Promise<Hire> {
  const { store, project, defer } = workspace;
  const queue = await WorkQueue.open(store);
  defer(() => queue.close());
  const terms = {
    fingerprints: runFingerprints(workspace, setup),
    cache: options.cache ?? true,
    takeOver: project.config.workers.takeOver,
  };
  return async (engagement) => {
    const { id: run } = engagement.run;
    const dispatch = { ...terms, run, id: `${run}_${randomUUID().slice(0, 8)}` };
    const crew = new RemoteCrew(workspace, queue, dispatch, engagement, options);
    await crew.open();
    return crew;
  };
}

class RemoteCrew implements Crew {
  readonly #store: Store;
  readonly #interrupted: AbortSignal;
  readonly #queue: WorkQueue;
  readonly #dispatch: Dispatch;
  readonly #engagement: Engagement;
  readonly #options: RemoteOptions;
  readonly #attendance: Attendance;
  readonly #dismissed = new AbortController();
  readonly #sent = new Map<string, Sent>();
  readonly #unsent: { id: string; work: Work }[] = [];
  #following: Promise<void> | undefined;
  #supervisedAt = Number.NEGATIVE_INFINITY;
  #isOffline = false;

  constructor(
    { store, signal, project }: Workspace,
    queue: WorkQueue,
    dispatch: Dispatch,
    engagement: Engagement,
    options: RemoteOptions,
  ) {
    this.#store = store;
    this.#interrupted = signal;
    this.#queue = queue;
    this.#dispatch = dispatch;
    this.#engagement = engagement;
    this.#options = options;
    this.#attendance = new Attendance(dispatch.id, project.config.workers.wait, (notice) =>
      this.#tell(notice),
    );
  }

  get concurrency(): number {
    const { concurrency, maxCost } = this.#options;
    const { slots } = this.#attendance;
    // An item in the queue will be paid for, so under a cost cap none is sent before a worker is free for it.
    const wanted = maxCost === undefined ? Math.max(LEAST_QUEUED, 2 * slots) : Math.max(1, slots);
    return Math.min(wanted, concurrency ?? wanted);
  }

  async open(): Promise<void> {
    await this.write(() => this.#queue.create(this.#dispatch.id));
    await this.write(() => openDispatch(this.#store, this.#dispatch, this.#engagement.run.progress.spent));
    this.#following = this.#follow();
  }

  perform(work: Work, { entry }: Located): Promise<void> {
    return new Promise((resolve, reject) => {
      const id = randomUUID();
      this.#sent.set(id, { work, entry, resolve, reject });
      this.#unsent.push({ id, work });
    });
  }

  async write(write: () => Promise<unknown>): Promise<void> {
    await throughOutages(write, this.#interrupted, () => this.#noteOffline(true));
  }

  async dismiss(hasFinished: boolean): Promise<void> {
    const { run, ledger } = this.#engagement;
    const { id } = this.#dispatch;
    this.#dismissed.abort();
    await this.#following;
    await this.write(async () => {
      await closeDispatch(this.#store, id);
      if (hasFinished) await endDispatch(this.#store, run.id);
      else {
        // Calls are counted as they are sent, and some of these were never made.
        Object.assign(run.progress.spent, (await readDispatch(this.#store, id))?.spent);
        await restoreLedger(ledger, this.#store, run);
      }
      await this.#queue.remove(id);
    });
  }

  async #follow(): Promise<void> {
    const { fail } = this.#engagement;
    const signal = AbortSignal.any([this.#engagement.signal, this.#dismissed.signal]);
    try {
      for (;;) {
        await throughOutages(
          () => this.#exchange(),
          signal,
          () => this.#noteOffline(true),
        );
        this.#noteOffline(false);
        await sleep(COLLECT_MS, signal);
      }
    } catch (error) {
      if (!signal.aborted) fail(error);
      for (const { reject } of this.#sent.values()) reject(error);
    }
  }

  /** Harmless to repeat from any point. */
  async #exchange(): Promise<void> {
    await this.#collect();
    if (performance.now() - this.#supervisedAt >= SUPERVISE_MS) await this.#supervise();
    const { length } = this.#unsent;
    // A sending that seemed to fail may have gone through, and its items have come back since.
    const items = this.#unsent.filter(({ id }) => this.#sent.has(id));
    if (items.length > 0) await this.#queue.send(this.#dispatch.id, items);
    this.#unsent.splice(0, length);
  }

  async #collect(): Promise<void> {
    const { id, run } = this.#dispatch;
    const ended = await this.#queue.ended(id);
    if (ended.length === 0) return;
    const arrived = ended.flatMap((job) => {
      const sent = this.#sent.get(job.id);
      if (sent && !job.isDone) throw lostAgain(sent.work);
      return sent ? { ...sent, id: job.id } : [];
    });
    const keys = arrived.map(({ work }) => work);
    const samples = await readSamplesAt(this.#store, run, keys);
    // Read after the items, so that it holds their cost when the next are admitted.
    this.#noteSpent((await readDispatch(this.#store, id))?.spent);
    for (const [index, { id, work, entry, resolve }] of arrived.entries()) {
      const sample = samples[index];
      if (!sample) throw new Error(`Run ${run} lacks a result that a worker has stored.`);
      enterSample(entry, work.side, work.sample, sample);
      this.#sent.delete(id);
      resolve();
    }
    const ids = ended.map((job) => job.id);
    await this.#queue.forget(id, ids);
  }

  async #supervise(): Promise<void> {
    const { id, takeOver } = this.#dispatch;
    if (!(await readDispatch(this.#store, id))?.isOpen) return this.#engagement.stop('cancelled');
    await renewDispatch(this.#store, id);
    const freed = await this.#queue.reclaim(id, takeOver);
    if (freed > 0)
      this.#tell(`A worker has gone silent. Others take over ${count(freed, 'sample')} from it.`);
    this.#attendance.update(await liveWorkers(this.#store, takeOver));
    if (this.#attendance.isAbandoned) this.#engagement.stop('no-worker');
    this.#supervisedAt = performance.now();
  }

  #noteSpent(spent: Spent | undefined): void {
    const ours = this.#engagement.run.progress.spent;
    Object.assign(ours, spent, { calls: ours.calls });
  }

  #noteOffline(isOffline: boolean): void {
    if (isOffline !== this.#isOffline)
      this.#tell(
        isOffline ? 'The database cannot be reached. The run waits for it.' : 'The database is back.',
      );
    this.#isOffline = isOffline;
  }

  #tell(notice: string): void {
    this.#options.onNotice?.(notice);
  }
}

function lostAgain({ suite, caseId }: Work): UsageError {
  return new UsageError(
    `${MOST_HOLDERS} workers in turn died or gave up on case "${caseId}" of suite "${suite}".`,
    {
      remedy: 'Read their logs, then continue with --resume.',
    },
  );
}
