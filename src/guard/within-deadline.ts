import { DeadlineError } from '../core/errors.ts';
import { onAbort } from '../models/on-abort.ts';
import { type Undecided, undecided } from './guard.ts';

/** Ends at the deadline even if `work` ignores its signal. Rejects when the caller's own signal aborts. */
export async function withinDeadline<Value>(
  seconds: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | Undecided> {
  caller?.throwIfAborted();
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  try {
    return await new Promise<Value | Undecided>((resolve, reject) => {
      timer = setTimeout(() => {
        const error = new DeadlineError(seconds);
        resolve(undecided('deadline', error.message));
        controller.abort(error);
      }, seconds * 1000);
      stopListening =
        caller &&
        onAbort(caller, () => {
          reject(caller.reason);
          controller.abort(caller.reason);
        });
      work(controller.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stopListening?.();
  }
}
