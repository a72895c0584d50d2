import type { AuditHead } from '../../../core/audit.ts';
import { canonicalJson } from '../../../core/json.ts';
import { today } from '../../../core/time.ts';
import type { Lock } from '../../../project/lock.ts';
import { actText, rulingHash, statementHash } from '../../../signoff/statement.ts';
import { trustOf } from '../../../signoff/trust.ts';
import { readAudit } from '../../../store/audit.ts';
import { readGrounds } from '../../../store/grounds.ts';
import type { Store } from '../../../store/store.ts';
import { checkTrail } from '../../audit/check-trail.ts';
import type { EvidenceRecord } from '../record.ts';
import type { Alteration } from './examine-record.ts';

/** Whether this store holds the record's head or made its decision. Another machine has another trail. */
export async function isOwnRecord(store: Store, { trail, release }: EvidenceRecord): Promise<boolean> {
  return (
    (await holds(store, trail.head)) || (await readGrounds(store, release.run))?.at === release.decidedAt
  );
}

async function holds(store: Store, head: AuditHead): Promise<boolean> {
  for await (const [entry] of readAudit(store, { after: head.number - 1 })) return entry?.hash === head.hash;
  return false;
}

export async function againstTrail(store: Store, { trail, seal }: EvidenceRecord): Promise<Alteration[]> {
  const where = 'the audit trail';
  const { fault } = await checkTrail(store, { held: trail.head });
  if (fault) return [{ where, message: fault.message }];
  for await (const page of readAudit(store, {
    action: 'export',
    about: seal.digest,
    after: trail.head.number,
  })) {
    if (page.some(({ about }) => about.digest === seal.digest)) return [];
  }
  const message =
    'It has no entry for a record with this digest: the record was altered and sealed again, or the trail was cut short.';
  return [{ where, message }];
}

export async function againstLock(lock: Lock, { signoff, validations, signatures }: EvidenceRecord) {
  const statements = new Set(lock.signed.map(statementHash));
  const rulings = new Set([...lock.overrulings, ...lock.waivers].map(rulingHash));
  const measured = new Set(lock.validations.map(canonicalJson));
  const lacking = [
    ...signoff.statements.filter((statement) => !statements.has(statementHash(statement))).map(actText),
    ...validations
      .filter((each) => !measured.has(canonicalJson(each)))
      .map(({ criterion }) => `the validation of ${criterion}`),
    ...[...signoff.overrulings, ...signoff.waivers]
      .filter((hash) => !rulings.has(hash))
      .map((hash) => `the ruling ${hash.slice(0, 12)}`),
  ];
  const mismatches = lacking.map(
    (what): Alteration => ({
      where: 'countersign.lock',
      message: `It lacks ${what}, which the record holds.`,
    }),
  );

  const { rubrics } = await trustOf(lock, today());
  const since = signatures.rubrics.flatMap(({ rubric, status, statement }) => {
    const now = rubrics.get(rubric);
    if (status !== 'signed' || !now) return [];
    if (now.status !== 'signed')
      return `The signature of rubric "${rubric}" has since ${now.status === 'expired' ? 'expired' : 'been withdrawn'}.`;
    return now.signature.hash === statement?.hash ? [] : `Rubric "${rubric}" has since been signed again.`;
  });
  return { mismatches, since };
}
