import { tally } from '../../core/tally.ts';
import {
  type Again,
  dueKinds,
  type HeldJob,
  holdJobs,
  keepHolding,
  releaseJob,
} from '../../store/backlog.ts';
import { batches } from '../../store/store.ts';
import { isOutage, throughOutages } from '../../store/workers/through-outages.ts';
import { JOB_KINDS, type JobKind } from './job-kinds.ts';
import { retry } from './retry.ts';
import type { Watch } from './watch.ts';
import { TakenOver } from './while-held.ts';

interface Running {
  kind: JobKind;
  jobs: HeldJob[];
  ended: Promise<void>;
}

/** Performs due jobs in this process, within each kind's slots. A job that throws is tried again later. */
export class JobRunner {
  readonly #watch: Watch;
  readonly #onFault: (error: unknown) => void;
  readonly #running = new Set<Running>();

  constructor(watch: Watch, onFault: (error: unknown) => void) {
    this.#watch = watch;
    this.#onFault = onFault;
  }

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  /** Returns how many jobs it started. */
  async startDue(isWanted: (kind: string) => boolean = () => true): Promise<number> {
    const due = await dueKinds(this.#watch.store, Object.keys(JOB_KINDS));
    let started = 0;
    let urgentIsFull = false;
    for (const [name, kind] of Object.entries(JOB_KINDS)) {
      if (!isWanted(name) || (kind.lane === 'routine' && urgentIsFull)) continue;
      const { slots, batch = 1 } = kind;
      const free = slots - [...this.#running].filter((running) => running.kind === kind).length;
      const held = due.has(name) ? await holdJobs(this.#watch.store, name, free * batch) : [];
      for (const [first, ...others] of batches(held, batch)) if (first) this.#start(kind, [first, ...others]);
      started += held.length;
      urgentIsFull ||= kind.lane === 'urgent' && held.length === free * batch;
    }
    return started;
  }

  keepHolding(): Promise<void> {
    return keepHolding(
      this.#watch.store,
      [...this.#running].flatMap(({ jobs }) => jobs),
    );
  }

  async drain(): Promise<void> {
    await Promise.all([...this.#running].map(({ ended }) => ended));
  }

  #start(kind: JobKind, jobs: [HeldJob, ...HeldJob[]]): void {
    const ended = this.#perform(kind, jobs)
      .catch(this.#onFault)
      .then(() => {
        this.#running.delete(running);
        this.#watch.wake();
      });
    const running = { kind, jobs, ended };
    this.#running.add(running);
  }

  async #perform({ perform }: JobKind, jobs: [HeldJob, ...HeldJob[]]): Promise<void> {
    const watch = this.#watch;
    const again = await perform(watch, jobs).catch((error): Again => {
      if (watch.signal.aborted || error instanceof TakenOver || isOutage(error))
        return { dueAt: jobs[0].dueAt };
      this.#onFault(error);
      return retry(jobs[0]);
    });
    const outcome = again ? (again.failed ? 'failed' : 'put-off') : 'done';
    tally('jobs', { kind: jobs[0].kind, outcome }, jobs.length);
    for (const job of jobs) await throughOutages(() => releaseJob(watch.store, job, again), watch.signal);
  }
}
