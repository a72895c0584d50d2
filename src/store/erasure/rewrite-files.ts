import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { UsageError } from '../../core/errors.ts';
import type { Store } from '../store.ts';
import { TABLE_FATES } from './table-fates.ts';

const MOST_WAIT_MS = 30_000;
const PAUSE_MS = 50;

/**
 * Leaves nothing of deleted rows in the database's files. SQLite zeroes a row that it deletes, but not the copies that
 * it left behind when it moved that row between pages.
 */
export async function removeRemains(
  store: Store,
  { rewriteFiles }: { rewriteFiles: boolean },
): Promise<void> {
  if (!rewriteFiles) return void (await emptyLog(store));
  if (await (store.dialect === 'postgres' ? rewriteTables(store) : rewriteFile(store))) return;
  throw new UsageError(
    'The data is deleted, but the store’s files could not be rewritten and may hold remains.',
    {
      remedy:
        'Close any other program that reads the store, check that the disk has room for two copies of it, and do this again.',
    },
  );
}

/** The copy that `vacuum` makes would otherwise be in the shared temporary folder or, with libsql, in memory. */
async function rewriteFile(store: Store): Promise<boolean> {
  const { rows } = await sql<{ file: string }>`pragma database_list`.execute(store.db);
  const copyIn = (folder: string) => sql`pragma temp_store_directory = ${sql.lit(folder)}`.execute(store.db);
  try {
    await copyIn(dirname(rows[0]?.file ?? ''));
    await sql`pragma temp_store = file`.execute(store.db);
    await sql`vacuum`.execute(store.db);
  } catch {
    return false;
  } finally {
    await copyIn('');
  }
  return emptyLog(store);
}

async function rewriteTables(store: Store): Promise<boolean> {
  if (!(await outlastOpenTransactions(store))) return false;
  const tables = Object.entries(TABLE_FATES).flatMap(([table, fate]) =>
    'kept' in fate ? [] : sql.table(table),
  );
  await sql`vacuum (full, analyze) ${sql.join(tables)}`.execute(store.db);
  return true;
}

/** PostgreSQL copies deleted rows too while an older transaction is open, even one in another database. */
async function outlastOpenTransactions({ db }: Store): Promise<boolean> {
  const { rows } = await sql<{ id: string }>`select pg_current_xact_id()::text as id`.execute(db);
  const mark = sql`${rows[0]?.id}::xid8`;
  const clear = sql`select where pg_snapshot_xmin(pg_current_snapshot()) > ${mark} and not exists
    (select from pg_stat_activity where datname = current_database() and age(backend_xmin) >= age(xid(${mark})))`;
  for (let waited = 0; waited < MOST_WAIT_MS; waited += PAUSE_MS) {
    if ((await clear.execute(db)).rows.length > 0) return true;
    await sleep(PAUSE_MS);
  }
  return false;
}

/** Empties SQLite's write-ahead log, which holds pages as they were. False if a reader kept it from that. */
export async function emptyLog({ db, dialect }: Store): Promise<boolean> {
  if (dialect !== 'sqlite') return true;
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  return rows[0]?.busy === 0;
}
