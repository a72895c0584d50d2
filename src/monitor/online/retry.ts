import { DAY, dayOf, MINUTE, timeAfter } from '../../core/time.ts';
import type { Again, HeldJob } from '../../store/backlog.ts';

/** An answer that is no verdict is unlikely to improve. */
export const MOST_TRIES = 3;
/** About two days of a judge that cannot be reached. */
export const MOST_ATTEMPTS = 54;

/** A model that answers others may reject one conversation for good, as by a content filter. People cannot wait days. */
export function isStuck({ attempts }: Pick<HeldJob, 'attempts'>, isDown = false): boolean {
  return !isDown && attempts >= MOST_TRIES - 1;
}

/** Waits that double from `first`, up to `longest`, in milliseconds. */
export function retry(
  { attempts }: Pick<HeldJob, 'attempts'>,
  first = MINUTE / 2,
  longest = 60 * MINUTE,
): Again {
  return { dueAt: timeAfter(Math.min(longest, first * 2 ** attempts)), failed: true };
}

/** For a job that the day's budget has no room for. */
export const tomorrow = (): Again => ({ dueAt: timeAfter(0, dayOf(timeAfter(DAY))) });
