import type { RowFault } from './row-fault.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** An expiry as YYYY-MM-DD, however it was written, provided that it can mean only one day. */
export function readDay(written: string, fault: RowFault): string {
  const readings = readingsOf(written).map((parts) => parts.map((part) => part.padStart(2, '0')).join('-'));
  const [day, other] = new Set(readings.filter(isOnCalendar));
  if (day !== undefined && other === undefined) return day;
  const problem = day === undefined ? 'cannot be read as a date' : `could be ${day} or ${other}`;
  throw fault(`Its expiry "${written}" ${problem}.`, 'Write it as YYYY-MM-DD.');
}

/** Each is a year, a month and a day. */
function readingsOf(written: string): string[][] {
  const parts = written
    .replace(/[T ]\d\d?:\d\d.*/, '')
    .split(/[-/.,\s]+/)
    .filter(Boolean);
  if (parts.length !== 3) return [];
  const [first = '', second = '', third = ''] = parts;
  if (/^\d{4}$/.test(first)) return [[first, monthNumber(second), third]];
  if (!/^\d{4}$/.test(third)) return [];
  return [
    [third, monthNumber(first), second],
    [third, monthNumber(second), first],
  ];
}

function monthNumber(part: string): string {
  const index = MONTHS.indexOf(part.slice(0, 3).toLowerCase());
  return index < 0 ? part : String(index + 1);
}

function isOnCalendar(day: string): boolean {
  return new Date(day).toJSON()?.slice(0, 10) === day;
}
