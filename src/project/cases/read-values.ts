import type { KnownFailing } from '../../core/case.ts';
import { isObject, type Json } from '../../core/json.ts';
import { isBlank } from '../tables/table.ts';
import type { RowFault } from './row-fault.ts';

const YES = new Set(['yes', 'y', 'true', 't', '1', '1.0', 'x', '✓', '✔']);
const NO = new Set(['no', 'n', 'false', 'f', '0', '0.0', '-']);

/** An id, subject, category or owner: one short text, without the spaces around it. */
export function readName(value: Json | undefined, field: string, fault: RowFault): string | undefined {
  if (isBlank(value)) return undefined;
  if (typeof value === 'object')
    throw fault(`Its ${field} is a list or an object.`, 'Give one text or number.');
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw fault(`Its ${field} is a number too long to be read exactly.`, 'Put it in quotes.');
  }
  return String(value).trim();
}

export function readFlag(value: Json | undefined, field: string, fault: RowFault): boolean | undefined {
  const word = readName(value, field, fault)?.toLowerCase();
  if (word === undefined) return undefined;
  if (YES.has(word) || NO.has(word)) return YES.has(word);
  throw fault(`Its ${field} is neither yes nor no.`, 'Write yes, no or nothing.');
}

/** `whole` is an object with both members, or a yes or no beside the columns that hold them. */
export function readKnownFailing(
  whole: Json | undefined,
  flat: Record<keyof KnownFailing, Json | undefined>,
  fault: RowFault,
): KnownFailing | undefined {
  const members = isObject(whole) ? whole : flat;
  const owner = readName(members.owner, 'knownFailing owner', fault);
  const expires = readName(members.expires, 'knownFailing expiry', fault);
  const marked = isObject(whole) || (readFlag(whole, 'knownFailing', fault) ?? Boolean(owner || expires));
  if (!marked) return undefined;
  if (owner && expires) return { owner, expires: readDay(expires, fault) };
  throw fault(
    `It is known to fail, but has no ${owner ? 'expiry' : 'owner'}.`,
    'Give "knownFailing: { owner, expires }", or fill the columns knownFailingOwner and knownFailingExpires.',
  );
}

/** As YYYY-MM-DD. */
function readDay(written: string, fault: RowFault): string {
  const [day, ...others] = new Set(readingsOf(written).filter(isOnCalendar));
  if (day !== undefined && others.length === 0) return day;
  const problem = day === undefined ? 'is not a date' : `could be ${day} or ${others[0]}`;
  throw fault(`Its expiry "${written}" ${problem}.`, 'Write it as YYYY-MM-DD.');
}

function readingsOf(written: string): string[] {
  const [, first, second, third] = /^(\d+)[-/.](\d\d?)[-/.](\d+)(?:[T ]\d\d?:.*)?$/.exec(written) ?? [];
  const join = (...parts: (string | undefined)[]) => parts.map((part) => part?.padStart(2, '0')).join('-');
  if (first?.length === 4) return [join(first, second, third)];
  return third?.length === 4 ? [join(third, first, second), join(third, second, first)] : [];
}

function isOnCalendar(day: string): boolean {
  return new Date(day).toJSON()?.slice(0, 10) === day;
}
