import { withinDeadline } from '../core/abort.ts';
import { DeadlineError } from '../core/errors.ts';
import { type Undecided, undecided } from './guard.ts';

/** What `work` gives, or else undecided at the deadline. Rejects when the caller's own signal aborts. */
export function orUndecided<Value>(
  seconds: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | Undecided> {
  return withinDeadline(seconds, caller, work).catch((error) => {
    if (error instanceof DeadlineError && !caller?.aborted) return undecided('deadline', error.message);
    throw error;
  });
}
