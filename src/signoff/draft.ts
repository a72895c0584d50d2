import { NotFoundError, UsageError } from '../core/errors.ts';
import { holdsRole } from '../core/signature.ts';
import { now } from '../core/time.ts';
import { didYouMean } from '../core/words.ts';
import type { Project } from '../project/load-project.ts';
import type { Lock } from '../project/lock.ts';
import type { Act, Proof, PublicKey, Statement } from '../project/schema/lock/signed.ts';
import { readTrust } from './lock-problems.ts';
import { isDamage } from './reasons.ts';
import { challengeOf, statementHash } from './statement.ts';
import { presentSigners, type Signer, type Trust } from './trust.ts';

/** A statement that awaits its proof. Nothing is written until `recordDraft`. */
export interface Draft {
  statement: Statement;
  /** What a key file signs. */
  hash: string;
  /** The same, for a passkey. */
  challenge: string;
  /** The key that has to give the proof. */
  key: PublicKey;
  /** What the signer should read first, a sentence for each. */
  summary: string[];
  /** The lines that enter the lock with it. The statement holds their hashes. */
  attached: Partial<Pick<Lock, 'overrulings' | 'waivers' | 'rosters'>>;
}

/** A signer's id, and the way to get their proof. */
export interface Signing {
  signer: string;
  prove(draft: Draft): Promise<Proof>;
}

const LONGEST_TEXT = 2000;

export const NOBODY_CAN = 'If none can sign any more, see “When a signer leaves” in docs/signing.md.';

/** The lock's trust, refused if the lock is damaged: a new signature would cover the damage up. */
export async function soundTrust(project: Project): Promise<{ lock: Lock; trust: Trust }> {
  const { lock, trust, problems } = await readTrust(project);
  const problem = problems.find(isDamage);
  if (problem) throw new UsageError(problem.message, problem);
  return { lock, trust };
}

/** A present signer, who holds each of the roles given. */
export function findSigner(trust: Trust, id: string, ...roles: (string | undefined)[]): Signer {
  const present = presentSigners(trust);
  const signer = present.findLast((each) => each.id === id);
  if (!signer) {
    const ids = present.map((each) => each.id);
    throw new NotFoundError(`There is no signer "${id}".`, {
      remedy: ids.length > 0 ? didYouMean(id, ids) : 'Add the first with `countersign signer add`.',
    });
  }
  const lacking = roles.find((role) => role !== undefined && !holdsRole(signer, role));
  if (lacking === undefined) return signer;
  throw new UsageError(
    `This takes the role "${lacking}", and signer "${id}" has the role "${signer.role}".`,
    {
      remedy: `Find a signer with that role in \`countersign signer list\`. ${NOBODY_CAN}`,
    },
  );
}

export function draftOf(
  trust: Trust,
  { id, name, role, registration, admission, key }: Statement['by'] & { key: PublicKey },
  {
    act,
    meaning,
    summary,
    attached = {},
  }: { act: Act; meaning: string } & Pick<Draft, 'summary'> & Partial<Pick<Draft, 'attached'>>,
): Draft {
  const statement = {
    by: { id, name, role, registration, admission },
    at: now(),
    meaning,
    act,
    root: trust.root,
    after: trust.heads.map(({ hash }) => hash).sort(),
  };
  const hash = statementHash(statement);
  return { statement, hash, challenge: challengeOf(hash), key, summary, attached };
}

/** A name or reason as it goes into a statement: one line that reads the same wherever it is shown. */
export function statedText(text: string, what: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line !== '' && line.length <= LONGEST_TEXT && !/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(line))
    return line;
  throw new UsageError(`The ${what} is ${line === '' ? 'empty' : 'too long, or holds control characters'}.`, {
    remedy: `Give it as plain text of up to ${LONGEST_TEXT} characters.`,
  });
}
