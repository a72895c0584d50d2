import { onAbort } from '../core/abort.ts';

// After a pause, concurrency stays down for this many times its length, so that probing wastes little time.
const CALM_PER_PAUSE = 5;
const LONGEST_CALM_MS = 15_000;

/** Admits calls to one endpoint. When it throttles one, all wait, and fewer go at once until it recovers. */
export class Throttle {
  readonly most: number;
  /** Hears that a call has to wait for room, or that the endpoint asked for a pause. */
  onPressure: ((cause: 'waiting' | 'throttled') => void) | undefined;
  #limit: number;
  /** This process's share of `most`, where several keep to it together. */
  #allotted = Infinity;
  #active = 0;
  #peak = 0;
  #toldToWaitUntil = 0;
  #pausedUntil = 0;
  #calmUntil = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #queue: (() => void)[] = [];

  constructor(most: number) {
    this.most = most;
    this.#limit = most;
  }

  /** Takes a place, to be given back with `leave`. Returns a promise only if the call has to wait. */
  enter(signal: AbortSignal, isRetry: boolean): Promise<void> | undefined {
    signal.throwIfAborted();
    this.#peak = Math.max(this.#peak, this.#active + this.#queue.length + 1);
    if (this.#queue.length === 0 && this.#hasRoom()) {
      this.#active++;
      return undefined;
    }
    this.onPressure?.('waiting');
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
    if (this.#queue.length > 0 && this.#limit < this.most && performance.now() >= this.#calmUntil)
      this.#limit++;
  }

  /** A call that still holds its place was throttled. The others in flight are what the endpoint accepts. */
  throttled(pauseMs: number): void {
    this.#limit = Math.max(1, Math.min(this.#limit, this.#active - 1));
    this.#toldToWaitUntil = Math.max(this.#toldToWaitUntil, performance.now() + pauseMs);
    this.#pausedUntil = Math.max(this.#pausedUntil, this.#toldToWaitUntil);
    this.onPressure?.('throttled');
    this.#calmUntil = Math.max(
      this.#calmUntil,
      this.#pausedUntil + Math.min(LONGEST_CALM_MS, CALM_PER_PAUSE * pauseMs),
    );
  }

  /** The most calls wanted at once since it was last asked, the most that it may make, and its own pause. */
  takeDemand(): { wanted: number; held: number; pauseMs: number } {
    const wanted = Math.min(this.#peak, this.#limit);
    this.#peak = this.#active + this.#queue.length;
    const pauseMs = Math.max(0, this.#toldToWaitUntil - performance.now());
    return { wanted, held: Math.max(this.#active, this.#allotted), pauseMs };
  }

  allot(calls: number): void {
    this.#allotted = calls;
    this.#admit();
  }

  /** The endpoint told another process to wait. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms);
  }

  get #isFull(): boolean {
    return this.#active >= Math.min(this.#limit, this.#allotted);
  }

  #hasRoom(): boolean {
    return !this.#isFull && performance.now() >= this.#pausedUntil;
  }

  #admit(): void {
    clearTimeout(this.#timer);
    while (this.#queue.length > 0 && this.#hasRoom()) {
      this.#active++;
      this.#queue.shift()?.();
    }
    if (this.#queue.length > 0 && !this.#isFull) {
      this.#timer = setTimeout(() => this.#admit(), Math.max(1, this.#pausedUntil - performance.now()));
    }
  }
}
