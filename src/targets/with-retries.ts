import { sleep } from '../core/abort.ts';
import { UnavailableError } from '../core/errors.ts';

const BACK_OFF_MS = [250, 1000];
/** A service that asks for a longer wait is down, as far as this run is concerned. */
export const LONGEST_WAIT_MS = 120_000;

/** A failure that says nothing about the candidate, and may pass. */
export class RetryableError extends Error {
  readonly waitMs?: number;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

export async function withRetries<T>(
  attempt: (isRetry: boolean) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(retries > 0);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof RetryableError)) throw error;
      const backOff = BACK_OFF_MS[retries];
      if (backOff === undefined)
        throw new UnavailableError(`Gave up after ${retries + 1} tries: ${error.message}`);
      const { waitMs = backOff * (0.5 + Math.random()) } = error;
      if (waitMs > LONGEST_WAIT_MS) {
        throw new UnavailableError(`${error.message} It asks for a wait of ${Math.ceil(waitMs / 1000)} s.`);
      }
      await sleep(waitMs, signal);
    }
  }
}
