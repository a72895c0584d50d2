import { randomBytes } from 'node:crypto';
import { cp, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { TrailState } from '../core/audit.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import { checkTrail } from '../evidence/audit/check-trail.ts';
import { DATABASE_VARIABLE, databaseUrl } from '../project/database-url.ts';
import { findConfig } from '../project/find-config.ts';
import { hasCode } from '../project/has-code.ts';
import { isWithin } from '../project/paths.ts';
import { auditExport } from '../store/audit.ts';
import { makeStoreFolder, openStoreFile, STORE_FILE, STORE_FOLDER } from '../store/open-store.ts';
import { snapshotFile } from '../store/snapshot-file.ts';
import { openOwnStore } from './open-own-store.ts';

export interface Backup {
  folder: string;
  /** The folder whose place it takes when it is restored. */
  of: string;
  /** Of the database, and the names of what lay beside it. */
  bytes: number;
  beside: string[];
  /** Read back from the backup. */
  trail: TrailState;
}

/** Copies the store's folder, while it is in use, to a new one. That appears whole or not at all. */
export async function backUpStore(config: string | undefined, destination: string): Promise<Backup> {
  if (databaseUrl()) {
    throw new UsageError('This command backs up SQLite, and the store is PostgreSQL.', {
      place: DATABASE_VARIABLE,
      remedy: 'Use `pg_dump --format=custom`, or unset the variable to back up the SQLite store.',
    });
  }
  const directory = dirname(findConfig(config));
  const [of, folder] = [join(directory, STORE_FOLDER), resolve(destination)];
  const remedy = `Name a new folder outside ${STORE_FOLDER}, on a writable disk with room for the store.`;
  if (isWithin(of, folder) || (await isTaken(folder)))
    throw new UsageError('The backup would be mixed with other files.', { place: destination, remedy });

  const store = await openOwnStore(directory);
  const unfinished = `${folder}.unfinished-${randomBytes(4).toString('hex')}`;
  try {
    makeStoreFolder(dirname(unfinished), basename(unfinished));
    const file = join(unfinished, STORE_FILE);
    await auditExport(store, 'backup', {});
    await snapshotFile(store, file);
    // The database's logs and the folder's .gitignore are not needed.
    const beside = (await readdir(of)).filter(
      (name) => !name.startsWith(STORE_FILE) && name !== '.gitignore',
    );
    for (const name of beside) await cp(join(of, name), join(unfinished, name), { recursive: true });

    const copy = await openStoreFile(file, store.user);
    const trail = await checkTrail(copy).finally(() => copy.close());
    const { size: bytes } = await stat(file);
    await rename(unfinished, folder);
    return { folder, of, bytes, beside, trail };
  } catch (error) {
    await rm(unfinished, { recursive: true, force: true }).catch(() => {});
    throw new UsageError(`The backup cannot be written: ${messageOf(error)}.`, {
      place: destination,
      remedy,
    });
  } finally {
    await store.close();
  }
}

function isTaken(folder: string): Promise<boolean> {
  return readdir(folder).then(
    (names) => names.length > 0,
    (error) => !hasCode(error, 'ENOENT'),
  );
}
