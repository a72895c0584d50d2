import { setTimeout as sleep } from 'node:timers/promises';
import { DeadlineError, UnavailableError, UsageError } from '../core/errors.ts';
import { type Exchange, LineSession, type Loss, type SessionSetting } from './line-session.ts';
import { type ProgramSetting, startProgram } from './start-program.ts';

const SILENCE_HINT =
  ' The process had answered nothing yet. Each answer must be one flushed line with the "id" of its request.';

export interface WorkerSetting extends ProgramSetting, SessionSetting {
  /** The most requests in flight in one process. One unless given. */
  concurrency?: number;
  /** Seconds to wait for `{"ready": true}` before the first request. Without it, nothing is waited for. */
  startTimeout?: number;
}

export interface Queue {
  take(): Exchange | undefined;
  /** The program cannot be run at all. */
  fail(error: unknown): void;
}

/** Removes and returns the first request that its caller still waits for. */
export function takeWanted(exchanges: Exchange[]): Exchange | undefined {
  while (exchanges[0]?.abandoned) exchanges.shift();
  return exchanges.shift();
}

/** Keeps one process running, and finds out which request is to blame when it dies or hangs. */
export class LineWorker {
  readonly #setting: WorkerSetting;
  readonly #queue: Queue;
  #session?: LineSession;
  #state: 'stopped' | 'starting' | 'running' | 'closed' = 'stopped';
  #starting?: Promise<void>;
  #knownToStart = false;
  /** Taken from the queue, and to be sent one at a time. */
  #suspects: Exchange[] = [];
  /** Later turns of the conversations that began here. */
  readonly #followUps: Exchange[] = [];
  #lastLoss = '';
  /** A command that exits after each answer holds nothing that a restart could lose. */
  #answersOnce = false;
  #sendingAlone = false;
  /** A loss with several requests in flight, which none of them has caused again yet. */
  #unexplained?: Error;

  constructor(setting: WorkerSetting, queue: Queue) {
    this.#setting = setting;
    this.#queue = queue;
  }

  get load(): number {
    return this.#state === 'running' ? (this.#session?.load ?? 0) : 0;
  }

  start(patienceMs = 0): Promise<void> {
    this.#state = 'starting';
    this.#starting = this.#launch(patienceMs);
    return this.#starting;
  }

  runs(session: LineSession): boolean {
    return this.#session === session;
  }

  followUp(exchange: Exchange): void {
    this.#followUps.push(exchange);
    this.fill();
  }

  /** Takes as much work as there is room for. */
  fill(): void {
    if (this.#state === 'stopped') this.#restart();
    const session = this.#session;
    if (this.#state !== 'running' || !session?.isAlive) return;
    if (this.#sendingAlone && session.load > 0) return;
    const suspect = this.#nextSuspect();
    this.#sendingAlone = suspect !== undefined;
    if (suspect) session.send(suspect);
    while (!suspect && session.load < (this.#setting.concurrency ?? 1)) {
      const exchange = this.#take();
      if (!exchange) return;
      session.send(exchange);
    }
  }

  cancel(id: string): void {
    this.#session?.cancel(id);
  }

  async close(): Promise<void> {
    this.#state = 'closed';
    await this.#session?.close();
    await this.#starting?.catch(() => {});
  }

  #take(): Exchange | undefined {
    let followUp = takeWanted(this.#followUps);
    while (followUp && this.#rejectOrphan(followUp)) followUp = takeWanted(this.#followUps);
    return followUp ?? this.#queue.take();
  }

  /** A new process would answer without what the old one knew of the conversation. */
  #rejectOrphan({ follows, reject }: Exchange): boolean {
    if (!follows || follows.isAlive || this.#answersOnce) return false;
    const problem = 'The process was lost in mid-conversation, with whatever it remembered.';
    reject(new UnavailableError(`${problem} ${this.#lastLoss}`));
    return true;
  }

  #restart(): void {
    const waiting = takeWanted(this.#suspects) ?? this.#take();
    if (!waiting) return;
    this.#suspects.unshift(waiting);
    this.start().then(() => this.fill(), this.#queue.fail);
  }

  async #launch(patienceMs: number): Promise<void> {
    const session = new LineSession(await startProgram(this.#setting), this.#setting, () => this.fill());
    if (this.#state === 'closed') return session.close();
    this.#session = session;
    const startedAt = performance.now();
    await this.#awaitReady(session, patienceMs);
    if (this.#state !== 'starting') return;
    this.#state = 'running';
    session.lost
      .then(({ loss, unanswered }) => this.#recover(session, loss, unanswered, performance.now() - startedAt))
      .catch(this.#queue.fail);
  }

  async #awaitReady(session: LineSession, patienceMs: number): Promise<void> {
    const { startTimeout, place } = this.#setting;
    const waitMs = startTimeout === undefined ? patienceMs : startTimeout * 1000;
    if (waitMs === 0) return;
    const outcome = await Promise.race([session.ready, session.lost, sleep(waitMs, 'late', { ref: false })]);
    if (typeof outcome === 'object' && 'description' in outcome.loss) {
      const { kind, description } = outcome.loss;
      if (kind === 'refused') throw new UsageError(description, { place, remedy: '' });
      throw new UsageError(`It stopped before it was asked anything. ${description}`, {
        place,
        remedy: '\nFix that and run again.',
      });
    }
    if (outcome === 'late' && startTimeout !== undefined) {
      throw new UsageError(`It was not ready within ${startTimeout} s.`, {
        place,
        remedy: 'Raise startTimeout if it needs longer. A command must print {"ready": true} by then.',
      });
    }
  }

  async #recover(session: LineSession, loss: Loss, unanswered: Exchange[], lifeMs: number): Promise<void> {
    if (this.#state === 'closed') return;
    this.#state = 'stopped';
    const mayNotStart =
      !this.#knownToStart && !session.hasSpoken && ['exited', 'refused'].includes(loss.kind);
    this.#knownToStart ||= mayNotStart || session.hasSpoken;
    // A program that also dies when it is sent nothing is broken, and no case is to blame.
    if (mayNotStart) await this.start(2 * lifeMs + 200);
    const error = loss.kind === 'hung' ? this.#deadlineError(session) : new Error(loss.description);
    this.#lastLoss = error.message;
    this.#answersOnce = loss.kind === 'finished' && !this.#setting.ownChannel;
    if (loss.kind === 'finished') {
      this.#suspects.unshift(...unanswered.filter((exchange) => !this.#rejectOrphan(exchange)));
    } else if (unanswered.length > 1) {
      this.#suspects = unanswered.filter((exchange) => !this.#rejectOrphan(exchange));
      // An orphan's error already keeps the loss in sight.
      this.#unexplained = this.#suspects.length < unanswered.length ? undefined : error;
    } else {
      unanswered[0]?.reject(error);
      if (unanswered[0]) this.#unexplained = undefined;
    }
    this.fill();
  }

  #deadlineError({ hasSpoken }: LineSession): DeadlineError {
    const error = new DeadlineError(this.#setting.timeout);
    if (!hasSpoken) error.message += SILENCE_HINT;
    return error;
  }

  #nextSuspect(): Exchange | undefined {
    const suspect = takeWanted(this.#suspects);
    const unexplained = this.#unexplained;
    if (this.#suspects.length > 0) return suspect;
    this.#unexplained = undefined;
    if (!suspect || !unexplained) return suspect;
    // If the last one is innocent too, the failure was real all the same, and must not end as a clean run.
    const { reject } = suspect;
    const problem = 'A process failed with several requests in flight, and none of them made it fail again.';
    return { ...suspect, resolve: () => reject(new UnavailableError(`${problem} ${unexplained.message}`)) };
  }
}
