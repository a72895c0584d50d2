import type { GuardSummary } from './decision.ts';
import { FALLBACK_CAUSES, type GuardStep } from './guard-step.ts';
import { boundsText } from './rate-text.ts';
import { count, listOf, percent } from './words.ts';

/** `first draft rejected 10% 3/30 [3–26] · fallback sent 0% 0/30 [0–12]`. */
export function guardText({ samples, firstDraftRejected, fallback, undecided }: GuardSummary): string {
  const shares = {
    'first draft rejected': firstDraftRejected,
    'fallback sent': fallback,
    ...(undecided.count > 0 && { 'sent without a ruling': undecided }),
  };
  return Object.entries(shares)
    .map(([what, share]) => `${what} ${percent(share.rate)} ${share.count}/${samples} ${boundsText(share)}`)
    .join(' · ');
}

export function guardStepText({ rejected, fallback }: GuardStep): string {
  const sent = fallback
    ? `The fallback was sent because ${FALLBACK_CAUSES[fallback]}.`
    : `Draft ${rejected.length + 1} was sent.`;
  if (rejected.length === 0) return sent;
  return `${count(rejected.length, 'draft')} failed ${listOf([...new Set(rejected.flat())])}. ${sent}`;
}
