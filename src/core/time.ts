import { UsageError } from './errors.ts';

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

/** The ISO time that comes `ms` after another, by default after now. */
export function timeAfter(ms: number, from?: string): string {
  return new Date((from === undefined ? Date.now() : Date.parse(from)) + ms).toISOString();
}

export const now = () => timeAfter(0);

/** The day of an ISO time in UTC, as YYYY-MM-DD. */
export const dayOf = (time: string) => time.slice(0, 10);

/** Of two ISO times, or two days. */
export const earlier = (a: string, b: string) => (a.localeCompare(b) < 0 ? a : b);
export const later = (a: string, b: string) => (a.localeCompare(b) > 0 ? a : b);

/** The milliseconds since an ISO time. */
export const ageOf = (time: string) => Date.now() - Date.parse(time);

export const today = () => dayOf(now());

/** `what` is the thing that lasts until then, such as `waiver`. */
export function comingDay(day: string, what: string): string {
  if (new Date(day).toJSON()?.slice(0, 10) === day && day >= today()) return day;
  throw new UsageError(`A ${what} cannot last until "${day}".`, {
    remedy: 'Give a coming day as YYYY-MM-DD.',
  });
}
