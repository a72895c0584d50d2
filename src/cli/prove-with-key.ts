import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { findConfig } from '../project/find-config.ts';
import type { Proof, PublicKey } from '../project/schema/lock/signed.ts';
import type { Draft } from '../signoff/draft.ts';
import { createKeyFile, keyPath, readKeyFile } from '../signoff/key-file.ts';
import { passphraseFrom } from './passphrase-from.ts';
import { presentStatement } from './present/signing.ts';

export interface KeyFlags {
  keyFile?: string;
  passphraseFile?: string;
}

/** Shows the statement, then signs it. Typing the passphrase is the signer's consent. */
export function proveWithKey(draft: Draft, flags: KeyFlags, config?: string): Promise<Proof> {
  return proveHash({ ...draft, id: draft.statement.by.id, shown: presentStatement(draft) }, flags, config);
}

export async function proveHash(
  { id, shown, ...wanted }: Pick<Draft, 'hash' | 'key'> & { id: string; shown: string },
  flags: KeyFlags,
  config?: string,
): Promise<Proof> {
  if (wanted.key.type === 'passkey') {
    throw new UsageError(`Signer "${id}" signs with a passkey.`, {
      remedy: 'Do this in the web app, from `countersign serve`.',
    });
  }
  const file = await keyPath(dirname(findConfig(config)), id, flags.keyFile);
  const { key, prove } = await readKeyFile(file);
  if (key.publicKey !== wanted.key.publicKey) {
    throw new UsageError(`This is not the key of signer "${id}".`, {
      place: file,
      remedy: 'Name theirs with --key-file.',
    });
  }
  process.stderr.write(`${shown}\n\n`);
  const prompt = `To sign, type the passphrase of "${id}" (Ctrl-C cancels)`;
  return prove(wanted.hash, await passphraseFrom(flags.passphraseFile, prompt));
}

/** The public half of a new signer's key, which is made if the file does not exist. */
export async function ownKey(directory: string, id: string, flags: KeyFlags): Promise<PublicKey> {
  const { keyFile, passphraseFile } = flags;
  const file = await keyPath(directory, id, keyFile);
  if (!existsSync(file)) {
    const passphrase = await passphraseFrom(passphraseFile, 'Choose a passphrase for the new key');
    if (passphrase !== (await passphraseFrom(passphraseFile, 'Type it again')))
      throw new UsageError('The two passphrases differ.', { remedy: 'No key was made. Try again.' });
    await createKeyFile(file, passphrase);
    process.stderr.write(`Made the key file ${file}. Keep a copy: it cannot be made again.\n`);
  }
  return (await readKeyFile(file)).key;
}
