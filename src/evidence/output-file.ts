// The one rule for a file that a flag names: only what Countersign wrote is replaced.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { constants, gunzipSync } from 'node:zlib';
import { UsageError } from '../core/errors.ts';
import { unwritable } from '../project/unwritable.ts';
import { type Chunks, writePrivateFile } from '../project/write-private-file.ts';
import { readFact, settleFact } from '../store/facts.ts';
import type { Store } from '../store/store.ts';

/** How the reports of `run` and `gate` begin. CI may keep them and lose the store, so they need no receipt. */
const CI_REPORTS = [
  /^<\?xml .*\n<testsuites name="countersign /,
  /^## \S+ Countersign: /,
  /^\{"kind":"countersign-bundle"/,
];
const OPENING_BYTES = 1024;
const GZIP = '1f8b08';

/** Call it before the work that fills a private file. Without a store, no export is recognised. */
export async function refuseToReplace(file: string, store?: Store): Promise<void> {
  // It is renamed into place, and so would take the place of a link such as /dev/stdout.
  const found = await lstat(file).catch(() => undefined);
  if (found && !found.isFile())
    throw new UsageError('This is a link, folder, pipe or device.', {
      place: file,
      remedy: 'Name an ordinary file.',
    });
  await refuseToOverwrite(file, store);
}

/** The same for a report that is written in place, which a link or a pipe can take. */
export async function refuseToOverwrite(file: string, store?: Store): Promise<void> {
  // Whatever keeps a file from being found is reported when it is written.
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile() || found.size === 0) return;
  const opening = await openingOf(file).catch(() => '');
  if (CI_REPORTS.some((pattern) => pattern.test(opening))) return;
  if (store && (await readFact(store, await receiptFor(file))) !== undefined) return;
  throw new UsageError('This file exists, and may hold someone’s work.', {
    place: file,
    remedy: 'Choose another name, or delete it.',
  });
}

/** Writes a private file that a later export may replace, unless someone has changed it by then. */
export async function writeReplaceable(store: Store, file: string, chunks: Chunks): Promise<void> {
  await writePrivateFile(file, chunks);
  await settleFact(store, await receiptFor(file), '');
}

async function openingOf(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: OPENING_BYTES }));
  const isPacked = bytes.toString('hex').startsWith(GZIP);
  return String(isPacked ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }) : bytes);
}

/** The path counts too, since a copy is one that someone chose to keep. */
async function receiptFor(file: string): Promise<`wrote ${string}`> {
  const digest = createHash('sha256').update(`${resolve(file)}\n`);
  await pipeline(createReadStream(file), digest).catch((error) => Promise.reject(unwritable(file, error)));
  return `wrote ${digest.digest('hex')}`;
}
