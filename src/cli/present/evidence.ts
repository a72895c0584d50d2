import { signatoryText } from '../../core/signature.ts';
import { count, listOf, shellWord } from '../../core/words.ts';
import type { Anchor, Verification } from '../../evidence/record/verify/verify-record.ts';
import type { WrittenRecord } from '../../evidence/record/write-record.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { andMore, lineByLine, sentences } from './text.ts';

const MOST_ALTERATIONS = 20;

export function presentRecord({
  run,
  decision,
  claims,
  criteria,
  digest,
  patientText,
  files,
}: WrittenRecord): string {
  const standing =
    claims === 0
      ? 'It makes no claim: every result is advisory.'
      : `It makes a claim on ${claims} of ${count(criteria, 'criterion', 'criteria')}.`;
  return [
    `${paint(decision === 'go' ? 'green' : 'red', decision.toUpperCase())}  Wrote the release record of run ${run}. ${standing}`,
    ...files.map((file) => `  ${oneLine(file)}`),
    ...(patientText ? [paint('yellow', 'It holds patient text.')] : []),
    `Digest: ${digest}`,
    wrap(
      `Keep the digest where the record’s author cannot change it, since whoever alters a record can compute its hashes again. Check with \`countersign verify ${shellWord(files[0] ?? 'FILE')} --digest ${digest}\`.`,
    ),
  ].join('\n');
}

const ANCHORS: Record<Anchor, string> = {
  digest: 'Its digest is the one that you gave.',
  trail: 'This project’s audit trail is unbroken, and holds the record’s head and its digest.',
  lock: 'This project’s lock holds its signatures, rulings and validations.',
};

export function presentVerification(verification: Verification): string {
  if (!verification.intact) {
    const { alterations } = verification;
    return lineByLine([
      `${paint('red', 'ALTERED')}  Do not rely on this record.`,
      ...alterations
        .slice(0, MOST_ALTERATIONS)
        .map(({ where, message }) => wrap(`${where}: ${message}`, '  ')),
      andMore(alterations.length, MOST_ALTERATIONS),
    ]);
  }
  const { run, decision, digest, statements, countersignedBy, anchors, faults, since } = verification;
  const { reworded, writtenWith } = verification;
  const held =
    anchors.includes('digest') || anchors.includes('trail') || (countersignedBy && anchors.includes('lock'));
  const lines = [
    'Its results, its claims and the decision follow from its verdicts.',
    reworded.length > 0 &&
      `It says that Countersign ${writtenWith} wrote it. This version would put these differently, so they were checked only against the seal: ${listOf(reworded, 5)}.`,
    statements > 0 &&
      `It holds ${count(statements, 'signed statement')}, each checked against its signer’s key.`,
    countersignedBy && `It is countersigned by ${signatoryText(countersignedBy)}.`,
    ...anchors.map((anchor) => ANCHORS[anchor]),
    ...faults.map((fault) => `It reports a fault. ${fault}`),
    ...since,
    !held &&
      'Nothing outside the file vouches for its verdicts: someone could have altered them and computed every hash again. Give --digest, or verify it in the project that wrote it.',
  ];
  return [
    `${paint(held ? 'green' : 'yellow', held ? 'INTACT' : 'CONSISTENT')}  The record of run ${oneLine(run)}, whose decision is ${decision}.`,
    `  Digest: ${digest}`,
    sentences(lines, '  '),
  ].join('\n');
}
