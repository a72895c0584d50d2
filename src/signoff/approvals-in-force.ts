import type { Approvals, Overruling, Waiver } from '../core/approvals.ts';
import { groupBy } from '../core/collections.ts';
import type { Reason } from '../core/decision.ts';
import { holdsRole } from '../core/signature.ts';
import { count, listOf } from '../core/words.ts';
import { damage, RESTORE_LOCK } from './reasons.ts';
import { actText, ofType, rulingHash, type Signature } from './statement.ts';
import { signaturesInForce, type Trust } from './trust.ts';

/** The signature that owns the criterion with this grading hash. */
export function signatureOver(trust: Trust, criterionHash: string): Signature | undefined {
  return signaturesInForce(trust).find(({ act }) =>
    act.rubric.criteria.some(({ hash }) => hash === criterionHash),
  );
}

/** The overrulings and waivers that count: under a signed criterion, only those that a signer has backed. */
export function approvalsInForce(lock: Approvals, trust: Trust): Approvals & { problems: Reason[] } {
  const backings = ofType(trust.acts, 'rulings');
  const backed = backings.flatMap(({ act, by }) => act.rulings.map((hash) => ({ hash, by })));
  const backers = groupBy(backed, ({ hash }) => hash);
  const counts = (ruling: Overruling | Waiver) => {
    const role = signatureOver(trust, ruling.criterionHash)?.act.rubric.signoff;
    return role === undefined || backers.get(rulingHash(ruling))?.some(({ by }) => holdsRole(by, role));
  };
  const all = [...lock.overrulings, ...lock.waivers];
  const present = new Set(all.map(rulingHash));
  const emptied = backings.filter(({ act }) => !act.rulings.every((hash) => present.has(hash)));
  const ignored = all.filter((ruling) => !counts(ruling));
  return {
    overrulings: lock.overrulings.filter(counts),
    waivers: lock.waivers.filter(counts),
    problems: [
      ...emptied.map((entry) =>
        damage(`An overruling or waiver was deleted or altered after ${actText(entry)}.`, RESTORE_LOCK),
      ),
      ...(ignored.length > 0 ? [unsigned(ignored)] : []),
    ],
  };
}

function unsigned(rulings: (Overruling | Waiver)[]): Reason {
  const names = rulings.map((ruling) => `${ruling.case} under "${ruling.criterion}"`);
  return {
    kind: 'unsigned-ruling',
    effect: 'warning',
    message: `No signer has backed ${count(rulings.length, 'overruling or waiver', 'overrulings or waivers')} under a signed criterion, so the gate ignores ${listOf(names)}.`,
    remedy:
      'Have a signer repeat it with `countersign overrule --signer ID` or `countersign waive --signer ID`, and delete the unsigned line from countersign.lock.',
  };
}
