import { DeadlineError, UnavailableError } from '../core/errors.ts';
import { sleep } from './on-abort.ts';
import { Outage } from './outage.ts';
import type { Throttle } from './throttle.ts';

const MOST_ATTEMPTS = 4;
const MOST_HANGS = 2;
// Their back-off adds up to just over a minute, the window of most rate limits.
const MOST_THROTTLED_RETRIES = 8;
const MAX_BACKOFF_MS = 30_000;
const MAX_RETRY_AFTER_MS = 120_000;

/** The endpoint asked for fewer calls. */
export class ThrottledError extends UnavailableError {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

export type Retrier = <T>(attempt: () => Promise<T>, signal: AbortSignal) => Promise<T>;

/** Makes one model's calls, trying again after an `UnavailableError` or a `DeadlineError`. */
export function createRetrier(throttle: Throttle): Retrier {
  const outage = new Outage();
  return async (attempt, signal) => {
    const tries: Tries = { since: performance.now(), throttled: 0, failed: 0, hung: 0 };
    for (let isRetry = false; !outage.isResting; isRetry = true) {
      const turn = throttle.enter(signal, isRetry);
      if (turn) await turn;
      const start = performance.now();
      let waitMs = 0;
      try {
        if (outage.isResting) break;
        const result = await attempt();
        outage.answered(performance.now());
        throttle.succeeded();
        return result;
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof ThrottledError) throttle.throttled(pauseAfter(error, tries, outage));
        else waitMs = waitAfter(error, performance.now() - start, tries, outage);
      } finally {
        throttle.leave();
      }
      if (waitMs > 0) await sleep(waitMs, signal);
    }
    throw new UnavailableError(`Given up, because calls to this model keep failing. ${outage.reason}`);
  };
}

interface Tries {
  since: number;
  throttled: number;
  failed: number;
  hung: number;
}

/** How long the whole endpoint should pause. Throws if the call is to give up. */
function pauseAfter(error: ThrottledError, tries: Tries, outage: Outage): number {
  const retry = tries.throttled++;
  if (retry < MOST_THROTTLED_RETRIES && error.retryAfterMs <= MAX_RETRY_AFTER_MS && !outage.isDown) {
    return Math.max(error.retryAfterMs, backoffMs(retry));
  }
  if ((outage.answeredAt ?? 0) < tries.since) outage.rest(error);
  throw error;
}

/** How long this call should wait. Throws if it is to give up. */
function waitAfter(error: unknown, attemptMs: number, tries: Tries, outage: Outage): number {
  const hung = error instanceof DeadlineError;
  if (!hung && !(error instanceof UnavailableError)) throw error;
  tries.failed++;
  if (hung) tries.hung++;
  if (tries.failed < MOST_ATTEMPTS && tries.hung < MOST_HANGS && !outage.isDown) {
    return backoffMs(tries.failed) * (0.75 + Math.random() / 4);
  }
  // A hang counts as slow however short the deadline is.
  outage.failed(error, hung ? Number.POSITIVE_INFINITY : attemptMs);
  const onlyHung = tries.hung === tries.failed && tries.throttled === 0;
  throw hung && !onlyHung ? new UnavailableError(error.message) : error;
}

function backoffMs(retry: number): number {
  return Math.min(MAX_BACKOFF_MS, 250 * 2 ** retry);
}
