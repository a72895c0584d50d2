import { count, dollars, duration, listOf } from '../../core/words.ts';
import type { Estimate } from '../../gate/estimate.ts';
import { paint, wrap } from '../terminal.ts';

export function presentEstimate(estimate: Estimate): string {
  const { cases, calls, judgeCalls, cost, knownCost, unpriced, seconds, basedOn, maxCalls, maxCost } =
    estimate;
  const confirmation =
    calls.confirmation > 0 ? `, and about ${calls.confirmation} more to confirm doubts` : '';
  const unknown = `${knownCost > 0 ? `over ${dollars(knownCost)}` : 'unknown'}: no price is known for ${listOf(unpriced)}`;
  const caps = [
    maxCalls !== undefined && count(maxCalls, 'call'),
    maxCost !== undefined && dollars(maxCost),
  ].filter(Boolean);
  const exceeds =
    calls.screening + calls.confirmation > (maxCalls ?? Infinity) || knownCost > (maxCost ?? Infinity);
  const basis = basedOn
    ? `The target’s latency and reply length come from run ${basedOn}; a judge’s are assumed.`
    : 'Latency and reply length are assumed, as no earlier run has measured them.';
  return [
    `${paint('bold', 'Plan')} for ${count(cases, 'case')}. Nothing was called.`,
    `  Target  ${count(calls.screening, 'call')}${confirmation}`,
    ...(estimate.patientCalls > 0
      ? [
          `  Patient about ${count(estimate.patientCalls, 'call')} and as many replies; above, a conversation is one call`,
        ]
      : []),
    `  Judges  ${count(judgeCalls, 'call')}, fewer where cached`,
    `  Cost    ${cost === null ? unknown : `about ${dollars(cost)}`}`,
    `  Time    about ${duration(seconds * 1000)}`,
    `  Caps    ${caps.length > 0 ? caps.join(', ') : 'none'}${exceeds ? paint('yellow', ', which this run is likely to reach') : ''}`,
    paint('dim', wrap(basis)),
  ].join('\n');
}
