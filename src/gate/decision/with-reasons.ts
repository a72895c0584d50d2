import type { Decision, Reason } from '../../core/decision.ts';

/** The decision with more reasons, and the verdict that all of them give. */
export function withReasons(decision: Decision, more: Reason[]): Decision {
  const among = (reasons: Reason[], effect: Reason['effect']) =>
    reasons.filter((reason) => reason.effect === effect);
  const all = [...more, ...decision.reasons];
  const [blocks, doubts] = [among(all, 'block'), among(all, 'inconclusive')];
  return {
    ...decision,
    verdict: blocks.length > 0 ? 'block' : doubts.length > 0 ? 'inconclusive' : 'pass',
    reasons: [...blocks, ...doubts],
    warnings: [...decision.warnings, ...among(more, 'warning')],
  };
}
