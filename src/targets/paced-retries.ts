import { UnavailableError } from '../core/errors.ts';
import type { Throttle } from '../models/throttle.ts';
import { LONGEST_WAIT_MS, RetryableError, withRetries } from './with-retries.ts';

const DEFAULT_PAUSE_MS = 250;

/** The service asked for fewer calls. */
export class TooManyCallsError extends RetryableError {}

/** `withRetries` for one service: when it throttles one call, all wait, and then fewer go at once. */
export function pacedRetries(
  throttle: Throttle,
): <T>(attempt: () => Promise<T>, signal: AbortSignal) => Promise<T> {
  // Slowing down helps only while the service answers some calls. Otherwise it just drags out the failure.
  let answeredSincePause = false;
  let isDown = false;

  async function paced<T>(attempt: () => Promise<T>, isRetry: boolean, signal: AbortSignal): Promise<T> {
    await throttle.enter(signal, isRetry);
    try {
      const result = await attempt();
      answeredSincePause = true;
      isDown = false;
      throttle.succeeded();
      return result;
    } catch (error) {
      if (error instanceof TooManyCallsError && (answeredSincePause || (!isRetry && !isDown))) {
        const { waitMs = DEFAULT_PAUSE_MS } = error;
        answeredSincePause = false;
        if (waitMs <= LONGEST_WAIT_MS) throttle.throttled(waitMs);
      }
      throw error;
    } finally {
      throttle.leave();
    }
  }

  return (attempt, signal) =>
    withRetries((isRetry) => paced(attempt, isRetry, signal), signal).catch((error) => {
      if (error instanceof UnavailableError) isDown = true;
      throw error;
    });
}
