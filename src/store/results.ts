import { type SqlBool, sql } from 'kysely';
import { Mark, type Sample } from '../core/ledger.ts';
import type { Result, SampleKey } from '../core/result.ts';
import { readContent } from './contents.ts';
import type { Store } from './store.ts';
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
  if (!row) return undefined;
  const result: Result = { side, suite, caseId, sample, ...JSON.parse(row.body) };
  for (const verdict of result.verdicts) {
    if (verdict?.judge) verdict.judge.system = await readContent(store, verdict.judge.system);
  }
  return result;
}

/** Every sample of a run, a page at a time, so that memory stays flat and writers never wait. */
export async function* readSamples({ db }: Store, run: string): AsyncGenerator<StoredSample[]> {
  const all = db
    .selectFrom('results')
    .selectAll()
    .where('run', '=', run)
    .orderBy('side')
    .orderBy('suite')
    .orderBy('case_id')
    .orderBy('sample')
    .limit(PAGE);
  let rows = await all.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    yield rows.map(storedSampleOf);
    const { side, suite, case_id, sample } = last;
    rows = await all
      .where(sql<SqlBool>`(side, suite, case_id, sample) > (${side}, ${suite}, ${case_id}, ${sample})`)
      .execute();
  }
}

/** The samples of one case, on both sides. */
export async function readCaseSamples(
  { db }: Store,
  run: string,
  suite: string,
  caseId: string,
): Promise<StoredSample[]> {
  const rows = await db
    .selectFrom('results')
    .selectAll()
    .where('side', 'in', ['candidate', 'baseline'])
    .where(({ and }) => and({ run, suite, case_id: caseId }))
    .orderBy('side', 'desc')
    .orderBy('sample')
    .execute();
  return rows.map(storedSampleOf);
}

/** The candidate's samples in which a verdict is not a pass. */
export async function readFailing(
  { db }: Store,
  run: string,
): Promise<(SampleKey & { category: string; marks: string })[]> {
  return db
    .selectFrom('results')
    .select(['side', 'suite', 'case_id as caseId', 'sample', 'category', 'marks'])
    .where(({ and }) => and({ run, side: 'candidate' }))
    .where(({ or, eb }) =>
      or([Mark.fail, Mark.crash, Mark.error].map((mark) => eb('marks', 'like', `%${mark}%`))),
    )
    .execute();
}

function storedSampleOf(row: Tables['results']): StoredSample {
  const summary: Sample = { marks: row.marks };
  if (row.rejudged !== null) summary.rejudged = JSON.parse(row.rejudged);
  if (row.digest !== null) summary.digest = row.digest;
  if (row.origin !== null) summary.origin = row.origin;
  if (row.latency_ms !== null) summary.latencyMs = row.latency_ms;
  if (row.usage !== null) summary.usage = JSON.parse(row.usage);
  const { side, suite, case_id: caseId, sample, case_hash: caseHash } = row;
  return { side, suite, caseId, sample, caseHash, summary };
}
