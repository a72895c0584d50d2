import type { Reason } from '../../../core/decision.ts';

const NAMING_NO_CASE = new Set([
  'attempts',
  'baseline-missing',
  'changed-since',
  'eased',
  'erased',
  'filtered',
  'lock-damaged',
  'other-version',
  'regraded',
  'signature-expired',
  'signature-forked',
  'signature-not-run',
  'signed-baseline-missing',
  'signed-elsewhere',
  'signer-removed',
  'signers-replaced',
  'stopped',
  'uncompared',
]);

/** By kind, the start of the message that comes before any id. */
const BEFORE_IDS = new Map([
  ['removed', /^.*? has lost [\d,]+ cases?(?=:)/s],
  ['signature-cannot-run', /^.*?(?=: |\.$)/s],
  // An edit may quote a guideline that was drafted from patients' replies, and that no signer has read.
  ['signature-edited', /^.*? its edits are advisory/s],
  ['unsigned-ruling', /^.*? under a signed criterion/s],
]);

/**
 * The message of a reason that was worded with the cases' own ids, which may be record numbers. That of an unknown
 * kind is withheld, so that a new kind cannot leak.
 */
export function withoutCaseIds({ kind, message }: Reason): string {
  if (NAMING_NO_CASE.has(kind)) return message;
  const start = BEFORE_IDS.get(kind)?.exec(message)?.[0];
  return start
    ? `${start}.`
    : `A finding of the kind "${kind}". Its wording may name cases, and is left out.`;
}
