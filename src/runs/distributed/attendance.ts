import { count, duration } from '../../core/words.ts';
import type { WorkerReport } from '../../store/workers/roll-call.ts';

/** Long enough for a worker that is running to have noticed the run. */
const QUIET_MS = 2000;

/** Follows which workers take part in a dispatch, and tells the person of each change. */
export class Attendance {
  /** How many items the workers perform at once. */
  slots = 0;
  readonly #dispatch: string;
  readonly #patienceMs: number;
  readonly #tell: (notice: string) => void;
  readonly #refusing = new Set<string>();
  #working = 0;
  #staffedAt = performance.now();
  #hasWarned = false;

  constructor(dispatch: string, patienceSeconds: number, tell: (notice: string) => void) {
    this.#dispatch = dispatch;
    this.#patienceMs = patienceSeconds * 1000;
    this.#tell = tell;
  }

  get isAbandoned(): boolean {
    return performance.now() - this.#staffedAt > this.#patienceMs;
  }

  update(workers: WorkerReport[]): void {
    const inState = (state: string) =>
      workers.filter(({ stances }) => stances[this.#dispatch]?.state === state);
    for (const { id, name, stances } of workers) {
      const stance = stances[this.#dispatch];
      if (stance?.state !== 'refused' || this.#refusing.has(id)) continue;
      this.#refusing.add(id);
      this.#tell(`Worker ${name} refuses this run. ${stance.because}`);
    }

    const working = inState('working');
    this.slots = working.reduce((sum, { slots }) => sum + slots, 0);
    if (working.length !== this.#working && working.length > 0)
      this.#tell(`${count(working.length, 'worker')} on this run, with ${count(this.slots, 'slot')}.`);
    this.#working = working.length;

    if (working.length + inState('preparing').length > 0) {
      this.#staffedAt = performance.now();
      this.#hasWarned = false;
    } else if (
      !this.#hasWarned &&
      performance.now() - this.#staffedAt > Math.min(QUIET_MS, this.#patienceMs)
    ) {
      this.#hasWarned = true;
      this.#tell(
        `${inState('refused').length > 0 ? 'Every worker refuses this run' : 'No worker is running'}. ` +
          'Start `countersign worker` in a checkout of this version, on the same database. ' +
          `The run waits ${duration(this.#patienceMs)} for one.`,
      );
    }
  }
}
