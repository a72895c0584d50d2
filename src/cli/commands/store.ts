import type { Command } from 'commander';
import { DATABASE_VARIABLE } from '../../project/database-url.ts';
import { perform } from '../perform.ts';
import { presentBackup, presentCopy } from '../present/store.ts';

export function addStore(program: Command): void {
  const store = program.command('store').description('back up the SQLite store, or copy it into PostgreSQL');

  const backup = store
    .command('backup')
    .description('copy the SQLite store and the files beside it, even while it is in use')
    .argument('<folder>', 'a new folder')
    .action(async (folder: string) => {
      const { backUpStore } = await import('../../custody/back-up-store.ts');
      return perform(backup, ({ config }) => backUpStore(config, folder), presentBackup);
    });

  const copy = store
    .command('copy')
    .description(`copy the SQLite store, whole, into the empty database at ${DATABASE_VARIABLE}`)
    .action(async () => {
      const { copyStore } = await import('../../custody/copy-store.ts');
      return perform(copy, copyStore, presentCopy);
    });
}
