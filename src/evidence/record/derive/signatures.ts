import type { PlannedCriterion } from '../../../core/criterion.ts';
import { canonicalJson } from '../../../core/json.ts';
import type { Signatory } from '../../../core/signature.ts';
import { signatureOver } from '../../../signoff/approvals-in-force.ts';
import { signedRubric } from '../../../signoff/open-signed.ts';
import { ofType, type Recorded, type Signature } from '../../../signoff/statement.ts';
import { type Trust, trustOf } from '../../../signoff/trust.ts';
import type { RubricSignature, SignatureSummary, SignedStatement, Sources } from '../record.ts';

/** Verifies every embedded statement, as of the time when the record was written. */
export function trustIn({ signoff, written }: Sources): Promise<Trust> {
  return trustOf({ signed: signoff.statements }, written.at);
}

export function summarizeSignatures({ signoff, verdicts, written }: Sources, trust: Trust): SignatureSummary {
  const criteria = verdicts.suites.flatMap((suite) => suite.criteria);
  const backings = ofType(trust.acts, 'rulings');
  const backerOf = (hash: string) => {
    const backing = backings.find(({ act }) => act.rulings.includes(hash));
    return backing ? statementOf(backing) : null;
  };
  const backers = { overrulings: signoff.overrulings.map(backerOf), waivers: signoff.waivers.map(backerOf) };
  const unbacked = (['overrulings', 'waivers'] as const).flatMap((list) =>
    verdicts[list].filter(
      ({ criterionHash }, position) => signatureOver(trust, criterionHash) && !backers[list][position],
    ),
  );
  const countersigner = trust.signers.find(({ admission }) => admission === written.countersigner);
  return {
    root: trust.root,
    rubrics: [...new Set(criteria.map(({ rubric }) => rubric))].map((name) =>
      rubricSignature(
        name,
        criteria.filter(({ rubric }) => rubric === name),
        verdicts.suites.map((suite) => suite.name),
        trust,
      ),
    ),
    ...backers,
    baselineWaivers: ofType(trust.acts, 'baseline').map((entry) => ({
      ...statementOf(entry),
      losses: entry.act.losses.map(({ rubric, worse, lost }) => ({ rubric, worse, lost })),
    })),
    countersigner: countersigner ? signatoryOf(countersigner) : null,
    problems: [
      ...trust.problems.map(({ message }) => message),
      ...signoff.lockFaults,
      ...unbacked.map(
        ({ criterion }) => `The gate heeded a ruling under "${criterion}" that no signer has backed.`,
      ),
    ],
  };
}

const signatoryOf = ({ id, name, role, registration }: Signatory): Signatory => ({
  id,
  name,
  role,
  registration,
});

function statementOf({ hash, by, at, meaning, proof }: Recorded): SignedStatement {
  return { hash, by: signatoryOf(by), at, meaning, method: proof.type };
}

function rubricSignature(
  rubric: string,
  criteria: PlannedCriterion[],
  suitesRun: string[],
  trust: Trust,
): RubricSignature {
  const state = trust.rubrics.get(rubric);
  if (!state) {
    const status = criteria.some(({ advisory }) => advisory) ? 'unsigned' : 'engineering';
    return { rubric, status, statement: null, expires: null };
  }
  if (state.status === 'withdrawn')
    return { rubric, status: 'withdrawn', statement: statementOf(state.withdrawal), expires: null };
  const { signature, status } = state;
  return {
    rubric,
    status: status === 'signed' ? howGated(criteria, suitesRun, signature) : status,
    statement: statementOf(signature),
    expires: signature.act.expires,
  };
}

/** A signer may let a profile leave suites out, but such a gate does not answer for the rubric. */
function howGated(
  criteria: PlannedCriterion[],
  suitesRun: string[],
  signature: Signature,
): RubricSignature['status'] {
  const wasRun = ({ name }: { name: string }) =>
    suitesRun.some((run) => run === name || run.startsWith(`${name}@`));
  if (!gatedAsSigned(criteria, signature)) return 'other-version';
  return signature.act.rubric.suites.every(wasRun) ? 'signed' : 'partly-run';
}

/** Whether every signed criterion gated, and each that gated had the signed hash and the signed rules. */
function gatedAsSigned(criteria: PlannedCriterion[], { hash, act: { rubric } }: Signature): boolean {
  // Only the rules are read here, and the record holds a hash in place of the examples.
  const specs = rubric.criteria.map((each) => ({
    ...each,
    spec: { ...Object(each.spec), examples: undefined },
  }));
  const signed = signedRubric({ ...rubric, criteria: specs }).criteria.map(({ id, rules }) =>
    canonicalJson({ ...rules, hash: specs.find((each) => each.id === id)?.hash, signature: hash }),
  );
  const gated = criteria
    .filter(({ advisory }) => !advisory)
    .map(({ name, rubric, kind, servedAt, measures, ...terms }) => canonicalJson(terms));
  return gated.every((terms) => signed.includes(terms)) && signed.every((terms) => gated.includes(terms));
}

const NOT_SIGNED: Record<Exclude<RubricSignature['status'], 'signed'>, string> = {
  engineering: 'an engineering rubric, which nobody signs',
  unsigned: 'its rubric is not signed',
  expired: 'its signature has expired',
  withdrawn: 'its signature was withdrawn',
  'partly-run': 'the gate left out a suite that was signed',
  'other-version': 'the gate did not run under the present signature',
};

export function whyNotSigned(
  { rubrics, problems }: SignatureSummary,
  criterion: PlannedCriterion,
): string | undefined {
  const status = rubrics.find(({ rubric }) => rubric === criterion.rubric)?.status ?? 'unsigned';
  if (status !== 'signed') return NOT_SIGNED[status];
  if (criterion.advisory) return 'this wording is not the signed one';
  return problems.length > 0 ? 'the signatures have a fault' : undefined;
}
