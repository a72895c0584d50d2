import { type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import type { RecordedCase } from '../core/case.ts';
import { groupBy } from '../core/collections.ts';
import type { Result, SampleKey } from '../core/result.ts';
import { contentReader } from './contents.ts';
import { decodeResult, inKeyOrder, pagesOf } from './results.ts';
import type { SampleColumns } from './schema/runs.ts';
import { batches, type Store } from './store.ts';
import type { Tables } from './tables.ts';

const PAGE = 200;
const KEY = ['run', 'side', 'suite', 'case_id', 'sample'] as const;

export interface CaseResult {
  of: RecordedCase;
  result: Result;
}

type Row = Omit<SampleColumns, 'run'> & { record: string; testCase: string; body: string };

/** Every result of a run with its case, a page at a time, so that memory stays flat. */
export async function* readResults(store: Store, run: string): AsyncGenerator<CaseResult[]> {
  const content = contentReader(store);
  for await (const rows of pagesOf(inKeyOrder(store, run).select(withTexts).limit(PAGE))) {
    const page = [];
    for (const row of rows) page.push(await caseResultOf(row, content));
    yield page;
  }
}

/** The results at some keys, each after its key and in their order. One that is not stored is left out. */
export async function* readResultsAt<Key extends SampleKey>(
  store: Store,
  run: string,
  keys: Key[],
): AsyncGenerator<[Key, CaseResult]> {
  const content = contentReader(store);
  for (const batch of batches(keys, PAGE)) {
    const wanted = batch.map(
      (key) => sql`(${run}, ${key.side}, ${key.suite}, ${key.caseId}, ${sql.lit(key.sample)})`,
    );
    const rows = await store.db
      .selectFrom('results')
      .select(KEY)
      .select(withTexts)
      .where(
        sql<SqlBool>`(run, side, suite, case_id, sample) in (select * from (values ${sql.join(wanted)}) as wanted)`,
      )
      .execute();
    const found = new Map(
      rows.map((row) => [JSON.stringify([row.side, row.suite, row.case_id, row.sample]), row]),
    );
    for (const key of batch) {
      const row = found.get(JSON.stringify([key.side, key.suite, key.caseId, key.sample]));
      if (row) yield [key, await caseResultOf(row, content)];
    }
  }
}

/** Every sample of a page of cases, the candidate's first. */
export async function readResultsOf(
  store: Store,
  run: string,
  cases: { suite: string; id: string }[],
): Promise<(CaseResult & { digest: string | undefined })[]> {
  const content = contentReader(store);
  const rows = [];
  for (const [suite, own] of groupBy(cases, ({ suite }) => suite)) {
    const ids = own.map(({ id }) => id);
    const query = store.db
      .selectFrom('results')
      .select([...KEY, 'digest'])
      .select(withTexts)
      .where('side', 'in', ['candidate', 'baseline'])
      .where(({ and }) => and({ run, suite }))
      .where('case_id', 'in', ids);
    for (const row of await query.execute()) rows.push(row);
  }
  rows.sort((a, b) => b.side.localeCompare(a.side) || a.sample - b.sample);
  return Promise.all(
    rows.map(async (row) => ({ ...(await caseResultOf(row, content)), digest: row.digest ?? undefined })),
  );
}

function withTexts({ selectFrom }: ExpressionBuilder<Tables, 'results'>) {
  return [
    'record',
    selectFrom('case_records')
      .select('body')
      .whereRef('case_records.record', '=', 'results.record')
      .$asScalar()
      .as('testCase'),
    selectFrom('transcripts')
      .select('body')
      .where(({ and, eb, ref }) =>
        and(KEY.map((key) => eb(`transcripts.${key}`, '=', ref(`results.${key}`)))),
      )
      .$asScalar()
      .as('body'),
  ] as const;
}

async function caseResultOf(
  { record, testCase, body, side, suite, case_id: caseId, sample }: Row,
  content: (hash: string) => Promise<string>,
): Promise<CaseResult> {
  return {
    of: { record, case: JSON.parse(testCase) },
    result: await decodeResult({ side, suite, caseId, sample }, body, content),
  };
}
