// The suite's own view of each kind of store, through the drivers alone.
import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import pg from 'pg';

export const STORE = '.countersign/store.db';

/** A table that is not yet made is empty. */
export type Query = <Row>(sql: string) => Promise<Row[]>;

export interface StoreUnderTest {
  kind: 'sqlite' | 'postgres';
  /** Tells the command where it is. */
  env: Record<string, string>;
  /** Queries for the `name` of each table, and for all that describes the tables and indexes. */
  catalogue: { tables: string; schema: string };
  inspect<Value>(look: (query: Query) => Promise<Value>): Promise<Value>;
  alter(statements: string[]): Promise<void>;
  /** What can befall a database server. */
  outages: Record<string, () => Promise<unknown>>;
}

export function sqliteStore(folder: string): StoreUnderTest {
  const file = join(folder, STORE);
  return {
    kind: 'sqlite',
    env: {},
    catalogue: {
      tables: "select name from sqlite_master where type = 'table'",
      schema: 'select sql from sqlite_master order by name',
    },
    // Reads a copy, so that recovering the store is left to the next command.
    async inspect(look) {
      const copy = join(mkdtempSync(join(dirname(folder), 'copy-')), 'store.db');
      for (const ending of ['', '-wal', '-journal'])
        if (existsSync(file + ending)) copyFileSync(file + ending, copy + ending);
      const database = new Database(copy);
      const query: Query = async (sql) => {
        try {
          return database.prepare(sql).all() as never[];
        } catch (error) {
          if (/no such table/.test(String(error))) return [];
          throw error;
        }
      };
      try {
        const [check] = await query<{ integrity_check: string }>('pragma integrity_check');
        if (check?.integrity_check !== 'ok')
          throw new Error(`The store is damaged: ${check?.integrity_check}`);
        return await look(query);
      } finally {
        database.close();
        rmSync(dirname(copy), { recursive: true });
      }
    },
    async alter(statements) {
      const database = new Database(file);
      database.exec([...statements, 'vacuum', 'pragma wal_checkpoint(truncate)'].join(';'));
      database.close();
    },
    outages: {},
  };
}

const UNDEFINED_TABLE = '42P01';
const OTHERS = `from pg_stat_activity
  where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`;

export async function connected<Value>(url: string, use: (query: Query) => Promise<Value>): Promise<Value> {
  const client = new pg.Client(url);
  await client.connect();
  const query: Query = (sql) =>
    client.query(sql).then(
      ({ rows }) => rows,
      (error) => (error.code === UNDEFINED_TABLE ? [] : Promise.reject(error)),
    );
  return use(query).finally(() => client.end());
}

/** `url` names an empty database. Only a server that serves nobody else may be given a `restart`. */
export function postgresStore(url: string, restart?: () => Promise<unknown>): StoreUnderTest {
  return {
    kind: 'postgres',
    env: { COUNTERSIGN_DATABASE_URL: url },
    catalogue: {
      tables: "select tablename as name from pg_tables where schemaname = 'public'",
      schema: `select concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name)
        from information_schema.columns where table_schema = 'public'
        union select indexdef from pg_indexes where schemaname = 'public' order by 1`,
    },
    inspect: (look) =>
      connected(url, async (query) => {
        // A killed command's last commit may still be on its way.
        while ((await query(`select pid ${OTHERS}`)).length > 0) await sleep(20);
        return look(query);
      }),
    alter: (statements) => connected(url, async (query) => void (await query(statements.join(';')))),
    outages: {
      'connections cut': () => connected(url, (query) => query(`select pg_terminate_backend(pid) ${OTHERS}`)),
      ...(restart && { 'database restarted': restart }),
    },
  };
}
