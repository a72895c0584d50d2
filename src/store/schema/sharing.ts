import type { SqlWords } from './sql-words.ts';

export interface SharingTables {
  /** What every machine that uses one database must agree on, and a receipt for each export. */
  store_facts: { name: 'project' | 'pseudonym-key' | 'pseudonym-check' | `wrote ${string}`; value: string };
  /** Always empty to a reader: see `lockArrivals`. */
  arrival_locks: { key: string };
}

export function sharingStatements({ unlogged, onServer }: SqlWords): string[] {
  return [
    'create table store_facts (name text primary key, value text not null)',
    `create ${unlogged} table arrival_locks (key text primary key)`,
    // For retention and erasure, during which ingestion waits.
    ...onServer('create index traces_by_subject on traces (subject)'),
    ...onServer('create index conversations_by_change on conversations (changed_at)'),
    ...onServer('create index production_media_by_hash on production_media (hash)'),
  ];
}
