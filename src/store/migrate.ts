import { sql } from 'kysely';
import { UsageError } from '../core/errors.ts';
import type { Database, Store } from './store.ts';

type Dialect = Store['dialect'];

/** The statements that bring a store from each format to the next. A released entry never changes. */
const MIGRATIONS: ((dialect: Dialect) => string[])[] = [
  (dialect) => {
    const sqlite = dialect === 'sqlite';
    const clustered = sqlite ? 'without rowid' : '';
    const bytes = sqlite ? 'blob' : 'bytea';
    const sample =
      'run text not null, side text not null, suite text not null, case_id text not null, sample integer not null';
    const sampleKey = 'primary key (run, side, suite, case_id, sample)';
    return [
      `create table runs (id text primary key, name text, note text, created_at text not null,
        created_by text not null, kind text not null, target text not null, target_version text not null,
        status text not null, owner text not null, updated_at text not null,
        git text not null, plan text not null, progress text not null)`,
      'create index runs_by_time on runs (created_at)',
      'create index runs_by_version on runs (target_version)',
      `create table reports (run text not null, number integer not null, created_at text not null,
        created_by text not null, verdict text not null, summary text not null, body text not null,
        primary key (run, number))`,
      'create table contents (hash text primary key, body text not null)',
      'create table case_records (record text primary key, subject text, body text not null)',
      `create table case_sets (case_set text not null, case_id text not null, record text not null,
        primary key (case_set, case_id)) ${clustered}`,
      `create table media (hash text primary key, media_type text not null, bytes ${bytes} not null)`,
      'create table case_media (record text not null, hash text not null, primary key (record, hash))',
      `create table results (${sample}, record text not null, case_hash text not null, category text not null,
        marks text not null, rejudged text, digest text, origin text, latency_ms double precision, usage text,
        simulation text, guard integer, ${sampleKey}) ${clustered}`,
      `create table transcripts (${sample}, body text not null, ${sampleKey})`,
      `create table search_texts (${sample}, body text not null, ${sampleKey}) ${clustered}`,
      `create table scorecards (run text not null, suite text not null, part text not null, body ${bytes} not null,
        primary key (run, suite, part))`,
      'create table cache (key text primary key, run text not null, record text not null, body text not null)',
      `create table critical_failures (target_version text not null, run text not null, suite text not null,
        case_id text not null, sample integer not null, case_hash text not null, criterion_hash text not null,
        digest text not null, primary key (target_version, suite, case_id, criterion_hash, digest))`,
    ];
  },
];

const MIGRATION_LOCK = 0x636f756e;

/** Safe when several processes start together: one migrates, and the others wait and find it done. */
export async function migrate(db: Database, dialect: Dialect, place: string): Promise<void> {
  const version = await formatOf(db).catch(() => 0);
  if (version > MIGRATIONS.length) {
    throw new UsageError(`A newer Countersign wrote this store (format ${version}).`, {
      place,
      remedy: 'Upgrade Countersign to open it.',
    });
  }
  if (version === MIGRATIONS.length) return;

  await db.transaction().execute(async (transaction) => {
    if (dialect === 'postgres')
      await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
    await sql`create table if not exists store_format (version integer primary key)`.execute(transaction);
    const done = await formatOf(transaction);
    for (const [index, statements] of MIGRATIONS.slice(done).entries()) {
      for (const statement of statements(dialect)) await sql.raw(statement).execute(transaction);
      await transaction
        .insertInto('store_format')
        .values({ version: done + index + 1 })
        .execute();
    }
  });
}

async function formatOf(db: Database): Promise<number> {
  const latest = await db
    .selectFrom('store_format')
    .select('version')
    .orderBy('version', 'desc')
    .executeTakeFirst();
  return latest?.version ?? 0;
}
