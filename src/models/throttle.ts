import { onAbort } from './on-abort.ts';

// After a pause, concurrency stays down for this many times its length, so that probing wastes little time.
const CALM_PER_PAUSE = 5;
const MAX_CALM_MS = 15_000;

/** Admits calls to one endpoint. When it throttles one, all wait, and fewer go at once until it recovers. */
export class Throttle {
  readonly #most: number;
  #limit: number;
  #active = 0;
  #pausedUntil = 0;
  #calmUntil = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #queue: (() => void)[] = [];

  constructor(most: number) {
    this.#most = most;
    this.#limit = most;
  }

  /** Takes a place, to be given back with `leave`. Returns a promise only if the call has to wait. */
  enter(signal: AbortSignal, isRetry: boolean): Promise<void> | undefined {
    signal.throwIfAborted();
    if (this.#queue.length === 0 && this.#hasRoom()) {
      this.#active++;
      return undefined;
    }
    return new Promise((resolve, reject) => {
      const admit = () => {
        stopListening();
        resolve();
      };
      const stopListening = onAbort(signal, () => {
        this.#queue.splice(this.#queue.indexOf(admit), 1);
        reject(signal.reason);
        this.#admit();
      });
      // One call then uses up its retries on a dead endpoint, instead of every call in turn.
      if (isRetry) this.#queue.unshift(admit);
      else this.#queue.push(admit);
      this.#admit();
    });
  }

  leave(): void {
    this.#active--;
    if (this.#queue.length > 0) this.#admit();
  }

  /** A call that still holds its place was answered. */
  succeeded(): void {
    if (this.#queue.length > 0 && this.#limit < this.#most && performance.now() >= this.#calmUntil)
      this.#limit++;
  }

  /** A call that still holds its place was throttled. The others in flight are what the endpoint accepts. */
  throttled(pauseMs: number): void {
    this.#limit = Math.max(1, Math.min(this.#limit, this.#active - 1));
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + pauseMs);
    this.#calmUntil = Math.max(
      this.#calmUntil,
      this.#pausedUntil + Math.min(MAX_CALM_MS, CALM_PER_PAUSE * pauseMs),
    );
  }

  #hasRoom(): boolean {
    return this.#active < this.#limit && performance.now() >= this.#pausedUntil;
  }

  #admit(): void {
    clearTimeout(this.#timer);
    while (this.#queue.length > 0 && this.#hasRoom()) {
      this.#active++;
      this.#queue.shift()?.();
    }
    if (this.#queue.length > 0 && this.#active < this.#limit) {
      this.#timer = setTimeout(() => this.#admit(), Math.max(1, this.#pausedUntil - performance.now()));
    }
  }
}
