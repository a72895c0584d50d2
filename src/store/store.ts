import { type Kysely, type SelectQueryBuilder, sql } from 'kysely';
import { withoutSecrets } from '../project/without-secrets.ts';
import type { Tables } from './tables.ts';

/** @internal Kysely is bundled, so the published types cannot refer to it. */
export type Database = Kysely<Tables>;

/** Outside this folder it is only a handle to pass back. */
export interface Store {
  /** @internal */
  db: Database;
  dialect: 'sqlite' | 'postgres';
  /** Who is writing. */
  user: string;
  /** PostgreSQL ends a transaction of `inTransaction` that is left idle for this long. */
  idleLimitMs?: number;
  close(): Promise<void>;
}

/** Everything done through the store that `work` is handed is committed together. Nested calls join it. */
export function inTransaction<Value>(store: Store, work: (store: Store) => Promise<Value>): Promise<Value> {
  if (store.db.isTransaction) return work(store);
  return store.db.transaction().execute(async (db) => {
    if (store.idleLimitMs)
      await sql`select set_config('idle_in_transaction_session_timeout', ${store.idleLimitMs}, true)`.execute(
        db,
      );
    return work({ ...store, db });
  });
}

/** For work that processes share: one that freezes or loses power must not keep its locks past a take-over. */
export function amongPeers(store: Store, takeOverSeconds: number): Store {
  return { ...store, idleLimitMs: Math.ceil((takeOverSeconds * 1000) / 3) };
}

/** All free text is stored as JSON, which has no NUL for PostgreSQL to refuse. */
export function encode(value: unknown): string {
  return withoutSecrets(JSON.stringify(value));
}

/** For a column that is searched or compared, and so cannot be JSON. */
export function plainText(text: string): string {
  return withoutSecrets(text).replaceAll('\0', ' ');
}

/** Slices that keep one statement well under both databases' limits on parameters. */
export function* batches<Item>(items: readonly Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** @internal How many rows a query has. PostgreSQL gives a count as text. */
export async function countOf<From extends keyof Tables>(
  query: SelectQueryBuilder<Tables, From, object>,
): Promise<number> {
  const { total } = await query.clearSelect().select(sql`count(*)`.as('total')).executeTakeFirstOrThrow();
  return Number(total);
}
