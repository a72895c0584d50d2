import { sleep } from '../core/abort.ts';
import { DeadlineError, UnavailableError } from '../core/errors.ts';
import { Outage } from './outage.ts';
import type { Throttle } from './throttle.ts';

const MOST_ATTEMPTS = 4;
const MOST_HANGS = 2;
// Their back-off adds up to just over a minute, the window of most rate limits.
const MOST_THROTTLED_RETRIES = 8;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_WAIT_MS = 120_000;
const SLOW_FAILURE_MS = 250;

/** The endpoint asked for fewer calls. */
export class ThrottledError extends UnavailableError {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

/** One call's history. */
interface Tries {
  firstStart: number;
  lastStart: number;
  throttled: number;
  failed: number;
  hung: number;
}

/** Makes one model's calls, trying again after an `UnavailableError` or a `DeadlineError`. */
export class Retrier {
  readonly #throttle: Throttle;
  readonly #outage = new Outage();

  constructor(throttle: Throttle) {
    this.#throttle = throttle;
  }

  async call<T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const tries: Tries = { firstStart: performance.now(), lastStart: 0, throttled: 0, failed: 0, hung: 0 };
    for (let isRetry = false; !this.#outage.isResting; isRetry = true) {
      const turn = this.#throttle.enter(signal, isRetry);
      if (turn) await turn;
      let waitMs: number;
      try {
        if (this.#outage.isResting) break;
        tries.lastStart = performance.now();
        const result = await attempt();
        this.#outage.answered();
        this.#throttle.succeeded();
        return result;
      } catch (error) {
        signal.throwIfAborted();
        waitMs = this.#waitAfter(error, tries);
      } finally {
        this.#throttle.leave();
      }
      if (waitMs > 0) await sleep(waitMs, signal);
    }
    throw new UnavailableError(`Gave up, because calls to this model keep failing. ${this.#outage.reason}`);
  }

  /** How long this call waits by itself before it queues again. Throws if it is to give up. */
  #waitAfter(error: unknown, tries: Tries): number {
    if (error instanceof ThrottledError) return this.#afterThrottling(error, tries);
    if (error instanceof DeadlineError) return this.#afterHang(error, tries);
    if (error instanceof UnavailableError) return this.#afterFailure(error, tries);
    throw error;
  }

  #afterThrottling(error: ThrottledError, tries: Tries): number {
    const retry = tries.throttled++;
    if (retry >= MOST_THROTTLED_RETRIES || error.retryAfterMs > LONGEST_WAIT_MS) {
      if (!this.#outage.hasAnsweredSince(tries.firstStart)) this.#outage.rest(error);
      throw error;
    }
    this.#throttle.throttled(Math.max(error.retryAfterMs, backoffMs(retry)));
    return 0;
  }

  #afterHang(error: DeadlineError, tries: Tries): number {
    // A server that answers others meanwhile may be queueing more calls than it can finish in time.
    if (this.#outage.hasAnsweredSince(tries.lastStart)) this.#throttle.throttled(0);
    else this.#outage.failed(error, true);
    if (++tries.hung < MOST_HANGS || this.#outage.isResting) return 0;
    throw tries.failed + tries.throttled === 0 ? error : new UnavailableError(error.message);
  }

  #afterFailure(error: UnavailableError, tries: Tries): number {
    if (++tries.failed < MOST_ATTEMPTS && !this.#outage.isDown) {
      return backoffMs(tries.failed) * (0.75 + Math.random() / 4);
    }
    this.#outage.failed(error, performance.now() - tries.lastStart >= SLOW_FAILURE_MS);
    throw error;
  }
}

function backoffMs(retry: number): number {
  return Math.min(LONGEST_BACKOFF_MS, 250 * 2 ** retry);
}
