import { UsageError } from '../core/errors.ts';
import { type Signatory, signatoryText, vouchingRole } from '../core/signature.ts';
import { shellWord } from '../core/words.ts';
import type { PublicKey } from '../project/schema/lock/signed.ts';
import type { Workspace } from '../runs/workspace.ts';
import { type Draft, draftOf, findSigner, NOBODY_CAN, soundTrust, statedText } from './draft.ts';
import { keyEnding, keyText } from './key-text.ts';
import { presentSigners, signatureOf, type Trust } from './trust.ts';

export interface NewSigner extends Omit<Signatory, 'registration'> {
  registration?: string;
  /** The existing signer who vouches for them. Only the first signer needs none. */
  signer?: string;
}

const ID = /^[\p{L}\p{N}][\p{L}\p{N}._@-]{0,63}$/u;

export async function draftSigner(
  workspace: Workspace,
  options: NewSigner & { key: PublicKey },
): Promise<Draft> {
  const { key, signer } = options;
  const { trust, person } = await checkedPerson(workspace, options);
  const twin = trust.signers.find((other) => other.key.publicKey === key.publicKey);
  if (twin) {
    throw new UsageError(`This key ${twin.removed ? 'belonged' : 'belongs'} to signer "${twin.id}".`, {
      remedy: 'Each signer needs a key of their own.',
    });
  }
  const role = vouchingRole(presentSigners(trust), person.role);
  if (signer === undefined && trust.root !== null) {
    const who = `an existing signer${role ? ` with the role "${role}"` : ''}`;
    throw new UsageError(`"${person.id}" was not added: that takes the signature of ${who}.`, {
      remedy:
        key.type === 'passkey'
          ? `Ask one to add you. ${NOBODY_CAN}`
          : `${NOBODY_CAN} Otherwise keep your key file, and ask one to run \`${admissionCommand(person, key)}\`.`,
    });
  }
  const by = signer === undefined ? { ...person, admission: null, key } : findSigner(trust, signer, role);
  return draftOf(trust, by, {
    act: { type: 'signer', ...person, key },
    meaning:
      signer === undefined
        ? 'I am this person, and I am the first signer of this project.'
        : 'I have checked this person’s identity, role and key, and I trust them to sign.',
    summary: [
      `Add ${signatoryText(person)} as signer "${person.id}".`,
      key.type === 'passkey'
        ? `Their key code is ${keyEnding(key)}.`
        : `Their public key is ${key.publicKey}.`,
    ],
  });
}

/** How an existing signer adds this person with a key file. */
export function admissionCommand({ id, name, role, registration }: Signatory, key: PublicKey): string {
  const given = Object.entries({ name, role, registration }).flatMap(([flag, value]) =>
    value ? `--${flag} ${shellWord(value)}` : [],
  );
  return `countersign signer add ${id} ${given.join(' ')} --public-key=${shellWord(keyText(key))} --signer ID`;
}

export async function checkedPerson(
  { project }: Workspace,
  { id, name, role, registration }: NewSigner,
): Promise<{ trust: Trust; person: Signatory }> {
  const { trust } = await soundTrust(project);
  if (!ID.test(id)) {
    throw new UsageError('A signer’s id is up to 64 letters, digits, dots, dashes or @.', {
      remedy: 'Choose one such as clinical-lead.',
    });
  }
  if (presentSigners(trust).some((other) => other.id === id)) {
    throw new UsageError(`There is already a signer "${id}".`, {
      remedy: 'Choose another id. A second key of the same person needs its own id.',
    });
  }
  const person = {
    id,
    name: statedText(name, 'name'),
    role: statedText(role, 'role'),
    registration: registration === undefined ? null : statedText(registration, 'registration number'),
  };
  return { trust, person };
}

export async function draftRemoval(
  { project }: Workspace,
  { id, signer, reason }: { id: string; signer: string; reason: string },
): Promise<Draft> {
  const { trust } = await soundTrust(project);
  const leaver = findSigner(trust, id);
  if (presentSigners(trust).length === 1) {
    throw new UsageError(`"${id}" is the last signer, and nobody could add another.`, {
      remedy: 'Add their successor first, with `countersign signer add`.',
    });
  }
  const act = {
    type: 'removal',
    id,
    admission: leaver.admission,
    reason: statedText(reason, 'reason'),
  } as const;
  const standing = [...trust.rubrics.keys()].filter(
    (name) => signatureOf(trust, name)?.by.admission === leaver.admission,
  );
  return draftOf(trust, findSigner(trust, signer, leaver.role), {
    act,
    meaning: 'This signer may sign nothing more.',
    summary: [
      `Remove ${signatoryText(leaver)} as signer "${id}", because: ${act.reason}`,
      ...standing.map(
        (name) => `Their signature of rubric "${name}" stands until it is replaced or withdrawn.`,
      ),
    ],
  });
}
