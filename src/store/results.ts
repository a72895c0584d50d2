import { type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { compareText } from '../core/collections.ts';
import { Mark, type Sample } from '../core/ledger.ts';
import type { Result, SampleKey } from '../core/result.ts';
import { contentReader } from './contents.ts';
import type { SampleColumns } from './schema/runs.ts';
import { batches, type Store } from './store.ts';
import type { Tables } from './tables.ts';

export interface StoredSample extends SampleKey {
  caseHash: string;
  summary: Sample;
}

const PAGE = 2000;

export async function readResult(store: Store, run: string, key: SampleKey): Promise<Result | undefined> {
  const { side, suite, caseId, sample } = key;
  const row = await store.db
    .selectFrom('transcripts')
    .select('body')
    .where(({ and }) => and({ run, side, suite, case_id: caseId, sample }))
    .executeTakeFirst();
  return row && decodeResult({ side, suite, caseId, sample }, row.body, contentReader(store));
}

export async function decodeResult(
  key: SampleKey,
  body: string,
  content: (hash: string) => Promise<string>,
): Promise<Result> {
  const result: Result = { ...key, ...JSON.parse(body) };
  for (const verdict of result.verdicts)
    if (verdict?.judge) verdict.judge.system = await content(verdict.judge.system);
  return result;
}

/** Every sample of a run, a page at a time. */
export async function* readSamples(store: Store, run: string): AsyncGenerator<StoredSample[]> {
  for await (const rows of pagesOf(inKeyOrder(store, run).selectAll().limit(PAGE)))
    yield rows.map(storedSampleOf);
}

/** A suite's cases by the marks of each sample. Grouping them in the database spares a row for each. */
export async function readMarkGroups({ db, dialect }: Store, run: string, suite: string) {
  const ids =
    dialect === 'postgres' ? sql<string>`json_agg(case_id)::text` : sql<string>`json_group_array(case_id)`;
  const rows = await db
    .selectFrom('results')
    .select(['side', 'sample', 'marks', ids.as('ids')])
    .where('side', 'in', ['candidate', 'baseline'])
    .where(({ and }) => and({ run, suite }))
    .groupBy(['side', 'sample', 'marks'])
    .execute();
  return rows.map(({ ids, ...group }) => ({ ...group, caseIds: JSON.parse(ids) as string[] }));
}

export function inKeyOrder({ db }: Store, run: string) {
  return db
    .selectFrom('results')
    .select(['side', 'suite', 'case_id', 'sample'])
    .where('run', '=', run)
    .orderBy('side')
    .orderBy('suite')
    .orderBy('case_id')
    .orderBy('sample');
}

/** Repeats a limited `inKeyOrder` query from where it ended, so that memory stays flat and writers never wait. */
export async function* pagesOf<Row extends Omit<SampleColumns, 'run'>>(
  query: SelectQueryBuilder<Tables, 'results', Row>,
): AsyncGenerator<Row[]> {
  let rows: Row[] = await query.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    yield rows;
    const { side, suite, case_id, sample } = last;
    rows = await query
      .where(sql<SqlBool>`(side, suite, case_id, sample) > (${side}, ${suite}, ${case_id}, ${sample})`)
      .execute();
  }
}

/** The samples of some cases, on both sides. Of each case, the candidate's come first. */
export async function readCaseSamples(
  { db }: Store,
  run: string,
  suite: string,
  caseIds: string[],
): Promise<StoredSample[]> {
  const samples: StoredSample[] = [];
  for (const batch of batches(caseIds)) {
    const rows = await db
      .selectFrom('results')
      .selectAll()
      .where('side', 'in', ['candidate', 'baseline'])
      .where(({ and }) => and({ run, suite }))
      .where('case_id', 'in', batch)
      .execute();
    for (const row of rows) samples.push(storedSampleOf(row));
  }
  return samples.sort((a, b) => compareText(b.side, a.side) || a.sample - b.sample);
}

/** In the order of the keys. */
export async function readSamplesAt(
  { db }: Store,
  run: string,
  keys: SampleKey[],
): Promise<(Sample | undefined)[]> {
  const nameOf = ({ side, suite, caseId, sample }: SampleKey) =>
    JSON.stringify([side, suite, caseId, sample]);
  const found = new Map<string, Sample>();
  for (const batch of batches(keys)) {
    const wanted = batch.map(
      (key) => sql`(${run}, ${key.side}, ${key.suite}, ${key.caseId}, ${sql.lit(key.sample)})`,
    );
    const rows = await db
      .selectFrom('results')
      .selectAll()
      .where(sql<SqlBool>`(run, side, suite, case_id, sample) in (values ${sql.join(wanted)})`)
      .execute();
    for (const stored of rows.map(storedSampleOf)) found.set(nameOf(stored), stored.summary);
  }
  return keys.map((key) => found.get(nameOf(key)));
}

/** The candidate's samples in which a verdict is not a pass. */
export async function readFailing(
  { db }: Store,
  run: string,
): Promise<(SampleKey & { category: string; marks: string; digest: string | null })[]> {
  return db
    .selectFrom('results')
    .select(['side', 'suite', 'case_id as caseId', 'sample', 'category', 'marks', 'digest'])
    .where(({ and }) => and({ run, side: 'candidate' }))
    .where(({ or, eb }) =>
      or([Mark.fail, Mark.crash, Mark.error].map((mark) => eb('marks', 'like', `%${mark}%`))),
    )
    .execute();
}

function storedSampleOf(row: Tables['results']): StoredSample {
  const summary: Sample = { marks: row.marks };
  if (row.rejudged !== null) summary.rejudged = JSON.parse(row.rejudged);
  if (row.measured !== null) summary.values = JSON.parse(row.measured);
  if (row.digest !== null) summary.digest = row.digest;
  if (row.origin !== null) summary.origin = row.origin;
  if (row.guard !== null) summary.guard = row.guard;
  if (row.latency_ms !== null) summary.latencyMs = row.latency_ms;
  if (row.usage !== null) summary.usage = JSON.parse(row.usage);
  if (row.simulation !== null) summary.simulation = JSON.parse(row.simulation);
  const { side, suite, case_id: caseId, sample, case_hash: caseHash } = row;
  return { side, suite, caseId, sample, caseHash, summary };
}
