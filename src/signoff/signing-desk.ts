import type { Signatory } from '../core/signature.ts';
import type { Workspace } from '../runs/workspace.ts';
import { waitingApplicants } from './applicants.ts';
import { awaitedLosses } from './awaited-losses.ts';
import { admissionCommand } from './draft-signer.ts';
import { keyEnding } from './key-text.ts';
import { readTrust } from './lock-problems.ts';
import { presentSigners, signaturesInForce } from './trust.ts';

export interface SigningDesk {
  /** The present ones. */
  signers: (Signatory & { hasPasskey: boolean; keyEnding: string; addedAt: string })[];
  /** `command` adds them with a key file, on any machine. */
  applicants: (Signatory & { publicKey: string; keyEnding: string; command: string })[];
  losses: { digest: string; text: string; run: string | null; signoff: string; waived: boolean }[];
  /** The criteria under which a ruling takes a signer, by grading hash. */
  signedCriteria: { hash: string; signoff: string }[];
}

/** Who may sign, and what waits for them. It reads no rubric and no case. */
export async function signingDesk(workspace: Workspace): Promise<SigningDesk> {
  const { trust } = await readTrust(workspace.project);
  return {
    signers: presentSigners(trust).map(({ id, name, role, registration, key, addedAt }) => ({
      id,
      name,
      role,
      registration,
      hasPasskey: key.type === 'passkey',
      keyEnding: keyEnding(key),
      addedAt,
    })),
    applicants: (await waitingApplicants(workspace, trust)).map(({ key, ...person }) => ({
      ...person,
      publicKey: key.publicKey,
      keyEnding: keyEnding(key),
      command: admissionCommand(person, key),
    })),
    losses: await awaitedLosses(workspace, trust),
    signedCriteria: signaturesInForce(trust).flatMap(({ act: { rubric } }) =>
      rubric.criteria.map(({ hash }) => ({ hash, signoff: rubric.signoff })),
    ),
  };
}
