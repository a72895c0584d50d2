import { UnavailableError } from '../core/errors.ts';
import { onAbort } from '../models/on-abort.ts';

const BACK_OFF_MS = [250, 1000];

/** A failure that says nothing about the candidate, and may pass. */
export class RetryableError extends Error {
  readonly waitMs?: number;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

export async function withRetries<T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof RetryableError)) throw error;
      const backOff = BACK_OFF_MS[failures];
      if (backOff === undefined)
        throw new UnavailableError(`Gave up after ${failures + 1} tries: ${error.message}`);
      await pause(error.waitMs ?? backOff * (0.5 + Math.random()), signal);
    }
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      stopListening();
      resolve();
    }, ms);
    const stopListening = onAbort(signal, () => {
      clearTimeout(timer);
      reject(signal.reason);
    });
  });
}
