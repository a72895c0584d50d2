import { messageOf, UsageError } from '../core/errors.ts';
import type { Verdict } from '../core/result.ts';

/** The verdict for a check or judge that threw. What must stop the whole run is thrown on. */
export function errorVerdict(error: unknown, signal: AbortSignal): Verdict {
  signal.throwIfAborted();
  if (error instanceof UsageError) throw error;
  return { outcome: 'error', critique: messageOf(error) };
}
