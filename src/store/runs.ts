import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { NotFoundError, UsageError } from '../core/errors.ts';
import type { Progress, Run, RunKind } from '../core/run.ts';
import { listOf } from '../core/words.ts';
import { saveContents } from './contents.ts';
import { encode, type Store } from './store.ts';
import type { Tables } from './tables.ts';

export const HEARTBEAT_MS = 1000;
const SILENT_FOR_DEAD_MS = 60_000;

export interface RunFilter {
  kind?: RunKind;
  target?: string;
  targetVersion?: string;
  limit?: number;
  /** With no `kind`, also the runs of `optimize`, which are not of the target as it is. */
  trials?: boolean;
}

/** `files` are the texts of the plan's prompts and rubrics. */
export async function createRun(
  store: Store,
  details: Pick<Run, 'name' | 'note' | 'git' | 'plan' | 'progress'>,
  files: Iterable<string>,
): Promise<Run> {
  // Starts with a letter, so that no spreadsheet or YAML file takes it for a number.
  const id = `r${randomBytes(5).toString('hex')}`;
  const run: Run = {
    ...details,
    id,
    createdAt: new Date().toISOString(),
    createdBy: store.user,
    status: 'running',
  };
  await saveContents(store.db, files);
  await saveRun(store, run);
  return run;
}

/** False if it is there already, unless it had stopped and has since gone on. */
export async function saveRun({ db }: Store, run: Run): Promise<boolean> {
  const { kind, candidate } = run.plan;
  const state = stateColumns(run.status, run.progress);
  // An imported run's report is stored first, and is not to look older than its samples.
  if (run.status === 'finished') state.updated_at = run.createdAt;
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('runs')
    .values({
      id: run.id,
      name: run.name,
      note: run.note,
      created_at: run.createdAt,
      created_by: run.createdBy,
      kind,
      target: candidate.name,
      target_version: candidate.version,
      git: encode(run.git),
      plan: encode(run.plan),
      ...state,
    })
    .onConflict((conflict) =>
      conflict
        .column('id')
        .doUpdateSet(state)
        .where('runs.status', '=', 'stopped')
        .where(({ eb, or }) =>
          or([eb('runs.status', '!=', state.status), eb('runs.progress', '!=', state.progress)]),
        ),
    )
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** Whether the store has this run, and no use for this copy: only a run that had stopped takes a later one. */
export async function hasRun({ db }: Store, { id, status, progress }: Run): Promise<boolean> {
  const row = await db
    .selectFrom('runs')
    .select(['status', 'progress'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (row?.status !== 'stopped') return row !== undefined;
  const stored: Progress = JSON.parse(row.progress);
  return status !== 'finished' && progress.done <= stored.done;
}

/** Makes this process the only one that executes a stopped run. Resolves with its latest progress, or nothing if another has it. */
export async function claimRun({ db }: Store, id: string): Promise<Progress | undefined> {
  const row = await db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const { status, progress } = runOf(row);
  if (status === 'running') return undefined;
  const { numUpdatedRows } = await db
    .updateTable('runs')
    .set(stateColumns('running', progress))
    .where('id', '=', id)
    .where('owner', '=', row.owner)
    .where('updated_at', '=', row.updated_at)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0 ? progress : undefined;
}

/** Rejects in a process that was asleep for so long that another claimed its run, so that it overwrites nothing. */
export async function updateRun(
  { db }: Pick<Store, 'db'>,
  id: string,
  status: Run['status'],
  progress: Progress,
): Promise<void> {
  const state = stateColumns(status, progress);
  const { numUpdatedRows } = await db
    .updateTable('runs')
    .set(state)
    .where('id', '=', id)
    .where('owner', '=', state.owner)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows > 0) return;
  throw new UsageError(`Another command has resumed or deleted run ${id}.`, {
    remedy: 'See where it stands with `countersign runs`.',
  });
}

/** For a run whose cases and outcome are known only once it has ended. */
export async function reviseRun({ db }: Store, { id, note, plan }: Run): Promise<void> {
  await db
    .updateTable('runs')
    .set({ note, plan: encode(plan) })
    .where('id', '=', id)
    .execute();
}

function stateColumns(status: Run['status'], progress: Progress) {
  const owner = `${hostname()}:${process.pid}`;
  return { status, progress: encode(progress), owner, updated_at: new Date().toISOString() };
}

/** The newest first. */
export async function listRuns(
  { db }: Store,
  { kind, target, targetVersion, limit, trials }: RunFilter = {},
): Promise<Run[]> {
  let query = db.selectFrom('runs').selectAll().orderBy('created_at', 'desc');
  if (kind) query = query.where('kind', '=', kind);
  else if (!trials) query = query.where('kind', '!=', 'optimize');
  if (target) query = query.where('target', '=', target);
  if (targetVersion) query = query.where('target_version', '=', targetVersion);
  if (limit) query = query.limit(limit);
  return (await query.execute()).map(runOf);
}

/** The runs whose critical failures may not be stored: trials, and those with no report on their latest samples. */
export async function unconcludedRuns({ db }: Store, targetVersion?: string): Promise<Run[]> {
  const rows = await db
    .selectFrom('runs')
    .selectAll()
    .where(({ and }) => and({ target_version: targetVersion }))
    .where(({ or, eb, not, exists, selectFrom }) => {
      const reports = selectFrom('reports').select('run').whereRef('run', '=', 'runs.id');
      const since = reports.whereRef('reports.created_at', '>=', 'runs.updated_at');
      return or([eb('kind', '=', 'optimize'), eb('status', '!=', 'finished'), not(exists(since))]);
    })
    .orderBy('created_at', 'desc')
    .execute();
  return rows.map(runOf);
}

/** By id or its start, by name (the newest of that name), or `latest`, which is never a run of `optimize`. */
export async function findRun(store: Store, reference: string): Promise<Run> {
  const newest = store.db.selectFrom('runs').selectAll().orderBy('created_at', 'desc');
  const named = await (reference === 'latest'
    ? newest.where('kind', '!=', 'optimize')
    : newest.where('name', '=', reference)
  )
    .limit(1)
    .execute();
  const rows =
    named.length === 0 && /^r[0-9a-f]+$/.test(reference)
      ? await newest.where('id', 'like', `${reference}%`).limit(10).execute()
      : named;
  const [row, other] = rows;
  if (!row) {
    throw new NotFoundError(`There is no run "${reference}".`, {
      remedy:
        'List them with `countersign runs`. A run from another machine needs `countersign import` first.',
    });
  }
  if (other) {
    throw new UsageError(`"${reference}" fits several runs.`, {
      remedy: `Choose one: ${listOf(rows.map(({ id }) => id))}.`,
    });
  }
  return runOf(row);
}

export function runOf(row: Tables['runs']): Run {
  return {
    id: row.id,
    name: row.name,
    note: row.note,
    createdAt: row.created_at,
    createdBy: row.created_by,
    status: row.status === 'running' && !ownerLives(row) ? 'stopped' : row.status,
    git: JSON.parse(row.git),
    plan: JSON.parse(row.plan),
    progress: JSON.parse(row.progress),
  };
}

function ownerLives({ owner, updated_at }: Tables['runs']): boolean {
  if (Date.now() - Date.parse(updated_at) > SILENT_FOR_DEAD_MS) return false;
  const [host, pid] = owner.split(':');
  if (host !== hostname()) return true;
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
