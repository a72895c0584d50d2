import type { Reason } from '../core/decision.ts';
import { holdsRole, type Signatory } from '../core/signature.ts';
import type { PublicKey, SignedEntry } from '../project/schema/lock/signed.ts';
import { authenticate } from './authenticate.ts';
import type { Lineage } from './lineage.ts';
import { damage, signCommand } from './reasons.ts';
import { actText, ofType, type Recorded, type Signature } from './statement.ts';

export interface Signer extends Signatory {
  /** The hash of the statement that added them. */
  admission: string;
  key: PublicKey;
  /** An ISO time. */
  addedAt: string;
  /** Null for the first signer, who is trusted on first use. */
  addedBy: string | null;
  /** What they signed before that still stands. */
  removed: boolean;
}

export type SignatureState =
  /** An expired signature still gates, but no gate passes under it. */
  | { status: 'signed' | 'expired'; signature: Signature }
  | { status: 'withdrawn'; withdrawal: Recorded<'withdrawal'> };

export interface Trust {
  /** The hash of the first signer's statement. */
  root: string | null;
  signers: Signer[];
  /** By name, each rubric that was ever signed. */
  rubrics: Map<string, SignatureState>;
  /** Every statement that counts, oldest first. */
  acts: Recorded[];
  /** The statements that the next one must name. */
  heads: Recorded[];
  /** Each makes a gate inconclusive. */
  problems: Reason[];
}

type Removal = Recorded<'removal'>;
type Decisive = Recorded<'signature' | 'withdrawal'>;

/** What the lock's signed lines establish at `now`, an ISO time or day. It reads nothing else. */
export async function trustOf({ signed }: { signed: SignedEntry[] }, now: string): Promise<Trust> {
  const { root, lineage, problems } = await authenticate(signed);
  const { acts, lapsed, unentitled, removals } = sortOut(lineage, entitledRemovals(lineage));
  const rubrics = new Map<string, SignatureState>();
  for (const name of new Set(ofType(acts, 'signature').map(rubricOf))) {
    const latest = lineage.latest(historyOf(acts, name));
    const [signature, withdrawal] = [ofType(latest, 'signature').at(-1), ofType(latest, 'withdrawal').at(-1)];
    if (signature) {
      const { expires } = signature.act;
      const status = expires !== null && expires < now.slice(0, 10) ? 'expired' : 'signed';
      rubrics.set(name, { status, signature });
      if (latest.length > 1 && problems.length === 0) problems.push(forked(name));
    } else if (withdrawal) {
      rubrics.set(name, { status: 'withdrawn', withdrawal });
    }
  }

  const isSettled = (entry: Recorded) =>
    (entry.act.type === 'signature' ? historyOf(acts, entry.act.rubric.name) : acts).some((later) =>
      lineage.precedes(entry, later),
    );
  const removed = new Set(removals.map(({ act }) => act.admission));
  return {
    root: root?.hash ?? null,
    signers: ofType(acts, 'signer').map(({ hash, at, by, act: { type: _, ...signer } }) => ({
      ...signer,
      admission: hash,
      addedAt: at,
      addedBy: by.admission === null ? null : by.id,
      removed: removed.has(hash),
    })),
    rubrics,
    acts,
    heads: lineage.latest(lineage.ordered),
    problems: [
      ...problems,
      ...unentitled.map(wrongRole),
      ...lapsed.filter((e) => !isSettled(e)).map(tooLate),
    ],
  };
}

export function presentSigners({ signers }: Trust): Signer[] {
  return signers.filter(({ removed }) => !removed);
}

/** The signatures that gate, expired ones included. */
export function signaturesInForce({ rubrics }: Trust): Signature[] {
  return [...rubrics.values()].flatMap((state) => ('signature' in state ? [state.signature] : []));
}

export function signatureOf(trust: Trust, rubric: string): Signature | undefined {
  return signaturesInForce(trust).find(({ act }) => act.rubric.name === rubric);
}

/** Only a holder of a role removes another, or the others could empty the role and fill it again. */
function entitledRemovals({ ordered }: Lineage): Removal[] {
  const roles = new Map(ofType(ordered, 'signer').map(({ hash, act }) => [hash, act.role]));
  return ofType(ordered, 'removal').filter(({ by, act }) => holdsRole(by, roles.get(act.admission) ?? ''));
}

function sortOut(
  lineage: Lineage,
  removals: Removal[],
): Record<'acts' | 'lapsed' | 'unentitled', Recorded[]> & { removals: Removal[] } {
  const admitted = new Set<string | null>([null]);
  const found: Record<'acts' | 'lapsed' | 'unentitled', Recorded[]> = {
    acts: [],
    lapsed: [],
    unentitled: [],
  };
  for (const entry of lineage.ordered) {
    // A removal keeps only what it knew of, so a removed key gains nothing by backdating.
    const isCutOff = removals.some(
      (removal) =>
        removal.act.admission === entry.by.admission &&
        removal !== entry &&
        !lineage.precedes(entry, removal),
    );
    if (isCutOff || !admitted.has(entry.by.admission)) found.lapsed.push(entry);
    else if (!isEntitled(entry, found.acts, removals, lineage)) found.unentitled.push(entry);
    else {
      found.acts.push(entry);
      if (entry.act.type === 'signer') admitted.add(entry.hash);
    }
  }
  // A key whose admission does not count removes nobody, whatever role it was given.
  const valid = removals.filter(({ by }) => admitted.has(by.admission));
  return valid.length < removals.length ? sortOut(lineage, valid) : { ...found, removals };
}

function isEntitled(entry: Recorded, earlier: Recorded[], removals: Removal[], lineage: Lineage): boolean {
  const { act, by } = entry;
  if (act.type === 'removal') return removals.some((removal) => removal === entry);
  if (act.type === 'signer') {
    const hasLeft = ({ hash }: Recorded) =>
      removals.some((removal) => removal.act.admission === hash && lineage.precedes(removal, entry));
    // Holders on another branch count too, so a statement gains nothing by claiming not to know of them.
    const holders = ofType(earlier, 'signer').filter((other) => holdsRole(other.act, act.role));
    return holdsRole(by, act.role) || holders.every(hasLeft);
  }
  const [decisive] = ofType([entry], 'signature', 'withdrawal');
  if (!decisive) return true;
  // Replacing a signature takes the role that it asked for, or editing `signoff` would hand the rubric to anyone.
  const history = historyOf(earlier, rubricOf(decisive)).filter((other) => lineage.precedes(other, entry));
  return ofType([entry, ...lineage.latest(history)], 'signature').every((signature) =>
    holdsRole(by, signature.act.rubric.signoff),
  );
}

function historyOf(acts: Recorded[], rubric: string): Decisive[] {
  return ofType(acts, 'signature', 'withdrawal').filter((entry) => rubricOf(entry) === rubric);
}

function rubricOf({ act }: Decisive): string {
  return act.type === 'signature' ? act.rubric.name : act.rubric;
}

function forked(rubric: string): Reason {
  return {
    kind: 'signature-forked',
    effect: 'inconclusive',
    message: `Rubric "${rubric}" was signed or withdrawn on two branches, neither knowing of the other.`,
    remedy: `Have a signer settle it with ${signCommand(rubric)}.`,
  };
}

function wrongRole(entry: Recorded): Reason {
  return damage(
    `The role "${entry.by.role}" is not entitled to ${actText(entry)}.`,
    'Delete that line of countersign.lock, and ask a signer with the role that it concerns.',
  );
}

function tooLate(entry: Recorded): Reason {
  return {
    kind: 'signer-removed',
    effect: 'inconclusive',
    message: `The lock holds ${actText(entry)}, but that signer was removed without knowledge of it.`,
    remedy:
      'Have a present signer do it again if it is wanted, or else delete that line of countersign.lock.',
  };
}
