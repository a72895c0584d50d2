import type { Report } from '../core/run.ts';
import { encode, type Store } from './store.ts';

export async function saveReport({ db, user }: Store, report: Report): Promise<void> {
  const { run, verdict } = report;
  await db
    .insertInto('reports')
    .values(({ selectFrom }) => ({
      run,
      number: selectFrom('reports')
        .select(({ fn }) => fn.countAll<number>().as('earlier'))
        .where('run', '=', run),
      created_at: new Date().toISOString(),
      created_by: user,
      verdict,
      summary: encode(report.suites),
      body: encode(report),
    }))
    .execute();
}

/** A run has a report for each time that it was decided. One that was killed has none. */
export async function readReport(
  { db }: Store,
  run: string,
  which: 'first' | 'latest' = 'latest',
): Promise<Report | undefined> {
  const row = await db
    .selectFrom('reports')
    .select('body')
    .where('run', '=', run)
    .orderBy('number', which === 'first' ? 'asc' : 'desc')
    .limit(1)
    .executeTakeFirst();
  return row && JSON.parse(row.body);
}
