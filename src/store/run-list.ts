import type { ReleaseVerdict, SuiteSummary } from '../core/decision.ts';
import type { Run, RunKind } from '../core/run.ts';
import { runOf } from './runs.ts';
import type { Database, Store } from './store.ts';

export interface RunListFilter {
  kind?: RunKind;
  target?: string;
}

/** A run with the gist of its latest report. */
export interface ListedRun {
  run: Run;
  verdict: ReleaseVerdict | null;
  suites: SuiteSummary[];
}

function matching(db: Database, { kind, target }: RunListFilter) {
  let query = db.selectFrom('runs');
  if (kind !== undefined) query = query.where('kind', '=', kind);
  if (target !== undefined) query = query.where('target', '=', target);
  return query;
}

/** The newest first. */
export async function readRunList(
  { db }: Store,
  { offset, limit, ...filter }: RunListFilter & { offset: number; limit: number },
): Promise<ListedRun[]> {
  const rows = await matching(db, filter)
    .selectAll()
    .select(({ selectFrom }) => {
      const latest = selectFrom('reports').whereRef('run', '=', 'runs.id').orderBy('number', 'desc').limit(1);
      return [latest.select('verdict').as('verdict'), latest.select('summary').as('summary')];
    })
    .orderBy('created_at', 'desc')
    .orderBy('id')
    .limit(limit)
    .offset(offset)
    .execute();
  return rows.map((row) => ({
    run: runOf(row),
    verdict: row.verdict,
    suites: JSON.parse(row.summary ?? '[]'),
  }));
}

export async function countRuns({ db }: Store, filter: RunListFilter): Promise<number> {
  const { total } = await matching(db, filter)
    .select(({ fn }) => fn.countAll().as('total'))
    .executeTakeFirstOrThrow();
  return Number(total);
}

export async function readRunTargets({ db }: Store): Promise<string[]> {
  const rows = await db.selectFrom('runs').select('target').distinct().execute();
  return rows.map(({ target }) => target).sort();
}
