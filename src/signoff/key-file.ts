import {
  createCipheriv,
  createDecipheriv,
  createPrivateKey,
  generateKeyPairSync,
  randomBytes,
  scrypt,
  sign,
} from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { messageOf, UsageError } from '../core/errors.ts';
import { parseJson } from '../core/parse-json.ts';
import { askGit } from '../project/git/run-git.ts';
import { isWithin } from '../project/paths.ts';
import { readText } from '../project/read-text.ts';
import type { Proof, PublicKey } from '../project/schema/lock/signed.ts';

const FORMAT = 'countersign key 1';
/** OWASP's choice: each guess at a passphrase takes 128 MiB. PKCS#8's own encryption costs a guess almost nothing. */
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };
const CIPHER = 'aes-256-gcm';
const TAG = { authTagLength: 16 };
const SHORTEST_PASSPHRASE = 8;

const bytes = z.base64url().transform((text) => Buffer.from(text, 'base64url'));
const schema = z.object({
  format: z.literal(FORMAT),
  publicKey: z.base64url(),
  salt: bytes,
  nonce: bytes,
  sealed: bytes,
  tag: bytes,
});

export interface KeyFile {
  key: PublicKey;
  prove(hash: string, passphrase: string): Promise<Proof>;
}

/** Where a signer's key is kept. Refused inside the repository, where one `git add` would publish it. */
export async function keyPath(directory: string, signer: string, given?: string): Promise<string> {
  const file = resolve(given ?? join(homedir(), '.config', 'countersign', `${basename(signer)}.key`));
  const repository = await realpath((await askGit(directory, ['rev-parse', '--show-toplevel'])) ?? directory);
  if (!isWithin(repository, await realPathOf(file))) return file;
  throw new UsageError('A key file may not be inside the repository.', {
    place: file,
    remedy: `Name one outside ${repository} with --key-file.`,
  });
}

/** Follows links in as much of the path as exists. */
function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path)),
  );
}

/** It never replaces a file. */
export async function createKeyFile(file: string, passphrase: string): Promise<void> {
  if (passphrase.length < SHORTEST_PASSPHRASE) {
    throw new UsageError('The passphrase is too short.', {
      remedy: `Use at least ${SHORTEST_PASSPHRASE} characters. Several unrelated words are best.`,
    });
  }
  const pair = generateKeyPairSync('ed25519');
  const [salt, nonce] = [randomBytes(16), randomBytes(12)];
  const cipher = createCipheriv(CIPHER, await derive(passphrase, salt), nonce, TAG);
  const sealed = Buffer.concat([
    cipher.update(pair.privateKey.export({ type: 'pkcs8', format: 'der' })),
    cipher.final(),
  ]);
  const secrets = Object.entries({ salt, nonce, sealed, tag: cipher.getAuthTag() });
  const content = {
    format: FORMAT,
    publicKey: pair.publicKey.export({ format: 'jwk' }).x,
    ...Object.fromEntries(secrets.map(([name, value]) => [name, value.toString('base64url')])),
  };
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, `${JSON.stringify(content, null, 2)}\n`, { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    throw new UsageError(`It cannot be written (${messageOf(error)}).`, {
      place: file,
      remedy: 'Check the path and its permissions.',
    });
  }
}

export async function readKeyFile(file: string): Promise<KeyFile> {
  const refuse = (problem: string, remedy: string) => new UsageError(problem, { place: file, remedy });
  if (!existsSync(file)) throw refuse('There is no such key file.', 'Name the signer’s own with --key-file.');
  const stored = schema.safeParse(parseJson(await readText(file, 1))).data;
  if (!stored)
    throw refuse(
      'This is not a key file, or it is damaged.',
      'Name the file that `countersign signer add` wrote.',
    );
  return {
    key: { type: 'ed25519', publicKey: stored.publicKey },
    async prove(hash, passphrase) {
      const secret = await derive(passphrase, stored.salt);
      try {
        const decipher = createDecipheriv(CIPHER, secret, stored.nonce, TAG).setAuthTag(stored.tag);
        const der = Buffer.concat([decipher.update(stored.sealed), decipher.final()]);
        const key = createPrivateKey({ key: der, type: 'pkcs8', format: 'der' });
        return {
          type: 'ed25519',
          signature: sign(null, Buffer.from(hash, 'hex'), key).toString('base64url'),
        };
      } catch {
        throw refuse('The passphrase is wrong, or the file is damaged.', 'Nothing was signed. Try again.');
      }
    },
  };
}

function derive(passphrase: string, salt: Buffer): Promise<Buffer> {
  return new Promise((done, fail) =>
    scrypt(passphrase.normalize('NFKC'), salt, 32, SCRYPT, (error, key) => (error ? fail(error) : done(key))),
  );
}
