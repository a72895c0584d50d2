import type { Kysely } from 'kysely';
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
  close(): Promise<void>;
}

/** All free text is stored as JSON, which has no NUL for PostgreSQL to refuse. */
export function encode(value: unknown): string {
  return withoutSecrets(JSON.stringify(value));
}

/** Slices that keep one statement well under both databases' limits on parameters. */
export function* batches<Item>(items: readonly Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
