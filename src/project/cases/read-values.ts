import type { KnownFailing } from '../../core/case.ts';
import { isObject, type Json } from '../../core/json.ts';
import { isBlank } from '../tables/table.ts';
import { readDay } from './read-day.ts';
import type { RowFault } from './row-fault.ts';

const YES = new Set(['yes', 'y', 'true', 't', '1', '1.0', 'x', '✓', '✔']);
const NO = new Set(['no', 'n', 'false', 'f', '0', '0.0', '-']);

/** An id, subject, category or owner: one short text, without the spaces around it. */
export function readName(value: Json | undefined, field: string, fault: RowFault): string | undefined {
  if (isBlank(value)) return undefined;
  if (typeof value === 'object')
    throw fault(`Its ${field} is a list or an object.`, 'Give one text or number.');
  checkNumbers(value, field, fault);
  // Neither database can keep one in a key.
  if (String(value).includes('\0')) throw fault(`Its ${field} holds a NUL character.`, 'Remove it.');
  return String(value).trim();
}

/** A number of more than 15 digits, such as a record's key, was rounded when the file was parsed. */
export function checkNumbers(value: Json | undefined, field: string, fault: RowFault): void {
  if (typeof value === 'object' && value !== null) {
    for (const member of Object.values(value)) checkNumbers(member, field, fault);
  } else if (typeof value === 'number' && !isExact(value)) {
    throw fault(`Its ${field} holds a number too large to be read exactly.`, 'Put the number in quotes.');
  }
}

function isExact(number: number): boolean {
  if (!Number.isFinite(number)) return false;
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER || Number(number.toPrecision(15)) === number;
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
