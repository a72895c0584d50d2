import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { BacklogCount } from '../core/monitor-status.ts';
import { now, timeAfter } from '../core/time.ts';
import { batches, inTransaction, type Store } from './store.ts';
import type { Tables } from './tables.ts';
import { silentFor } from './workers/database-clock.ts';

/** How long a dead process keeps its jobs. */
export const HOLD_MS = 15_000;

/** An idempotent item of work. Its kind, `about` and conversation are its key. */
export interface Job {
  kind: string;
  /** A name, such as a monitor's. Never patient text. */
  about: string;
  conversation?: string;
  /** It is about an old conversation, so it waits for the others of its kind. */
  historic?: boolean;
  /** An ISO time. */
  dueAt: string;
}

export interface HeldJob extends Job {
  key: string;
  /** The tries that have failed since it was scheduled. */
  attempts: number;
  revision: number;
  holder: string;
}

/** When a job is to run again. `failed` counts this try against it. */
export interface Again {
  dueAt: string;
  failed?: boolean;
}

/** A job that is already there takes the new due time. One that is running will run again. */
export async function scheduleJobs({ db }: Store, jobs: Job[]): Promise<void> {
  const byKey = new Map(jobs.map((job) => [JSON.stringify([job.kind, job.about, job.conversation]), job]));
  const rows = [...byKey].map(([key, { kind, about, conversation = null, historic, dueAt }]) => ({
    key,
    kind,
    about,
    conversation,
    historic: historic ? 1 : 0,
    due_at: dueAt,
    attempts: 0,
    put_off: 0,
    revision: 0,
    holder: '',
    held_until: '',
    reserved: 0,
  }));
  for (const batch of batches(rows)) {
    await db
      .insertInto('backlog')
      .values(batch)
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet(({ ref }) => ({
          historic: ref('excluded.historic'),
          due_at: ref('excluded.due_at'),
          attempts: 0,
          put_off: 0,
          revision: sql`backlog.revision + 1`,
        })),
      )
      .execute();
  }
}

/** Those of `kinds` that have a due job which nobody holds. It is one query, and takes no lock. */
export async function dueKinds({ db }: Store, kinds: string[]): Promise<Set<string>> {
  const time = now();
  // With `exists`, PostgreSQL might read the whole backlog.
  const { rows } = await sql<{
    kind: string;
  }>`with kinds (kind) as (values ${sql.join(kinds.map((kind) => sql`(${kind})`))}), ages (historic) as (values (0), (1))
    select kind from kinds, ages where (
      select due_at from backlog where kind = kinds.kind and historic = ages.historic
        and due_at <= ${time} and held_until < ${time} order by due_at limit 1
    ) is not null`.execute(db);
  return new Set(rows.map(({ kind }) => kind));
}

/** Takes up to `most` due jobs, which no other process then gets for as long as they are held. */
export async function holdJobs({ db, dialect }: Store, kind: string, most: number): Promise<HeldJob[]> {
  const time = now();
  const holder = randomUUID();
  const held: Tables['backlog'][] = [];
  for (const historic of [0, 1]) {
    if (held.length >= most) break;
    let due = db
      .selectFrom('backlog')
      .select('key')
      .where('kind', '=', kind)
      .where('historic', '=', historic)
      .where('due_at', '<=', time)
      .where('held_until', '<', time)
      .orderBy('due_at')
      .limit(most - held.length);
    // After a restart of the database, holders that could not renew their jobs get the time to do so.
    if (dialect === 'postgres')
      due = due
        .where(({ or, eb }) => or([eb('held_until', '=', ''), silentFor(HOLD_MS / 1000, sql.lit(0))]))
        .forUpdate()
        .skipLocked();
    const taken = await db
      .with(
        (cte) => cte('due').materialized(),
        () => due,
      )
      .updateTable('backlog')
      .set({ holder, held_until: timeAfter(HOLD_MS), reserved: 0 })
      .where('key', 'in', (eb) => eb.selectFrom('due').select('key'))
      .returningAll()
      .execute();
    held.push(...taken);
  }
  held.sort((a, b) => a.due_at.localeCompare(b.due_at));
  return held.map(({ key, about, conversation, historic, due_at, attempts, revision }) => ({
    key,
    kind,
    about,
    conversation: conversation ?? undefined,
    historic: historic === 1,
    dueAt: due_at,
    attempts,
    revision,
    holder,
  }));
}

export async function keepHolding({ db }: Store, jobs: HeldJob[]): Promise<void> {
  if (jobs.length === 0) return;
  await db
    .updateTable('backlog')
    .set({ held_until: timeAfter(HOLD_MS) })
    .where(
      'key',
      'in',
      jobs.map(({ key }) => key),
    )
    .where(
      'holder',
      'in',
      jobs.map(({ holder }) => holder),
    )
    .execute();
}

export async function isStillHeld({ db }: Store, { key, holder }: HeldJob): Promise<boolean> {
  const found = db.selectFrom('backlog').select('key').where('key', '=', key).where('holder', '=', holder);
  return (await found.executeTakeFirst()) !== undefined;
}

/**
 * Notes that a job will make some calls, if `fits` agrees. It is told how many the other jobs of that kind and
 * monitor are making, and only one process is asked at a time.
 */
export function reserveCalls(
  store: Store,
  { key, holder, kind, about }: HeldJob,
  calls: number,
  fits: (store: Store, underWay: number) => Promise<boolean>,
): Promise<boolean> {
  return inTransaction(store, async (inside) => {
    const { db, dialect } = inside;
    if (dialect === 'postgres')
      await sql`select pg_advisory_xact_lock(hashtextextended(${`budget ${kind} ${about}`}, 0))`.execute(db);
    const { underWay } = await db
      .selectFrom('backlog')
      .select(({ fn }) => fn.sum('reserved').as('underWay'))
      .where(({ and }) => and({ kind, about }))
      .where('reserved', '>', sql.lit(0))
      .where('held_until', '>', now())
      .executeTakeFirstOrThrow();
    if (!(await fits(inside, Number(underWay)))) return false;
    await db
      .updateTable('backlog')
      .set({ reserved: calls })
      .where(({ and }) => and({ key, holder }))
      .execute();
    return true;
  });
}

/** Ends a job or puts it off, unless it was scheduled anew meanwhile. */
export async function releaseJob({ db }: Store, job: HeldJob, again: Again | undefined): Promise<void> {
  const { key, holder, revision, attempts } = job;
  const free = db
    .updateTable('backlog')
    .set({ holder: '', held_until: '', reserved: 0 })
    .where('key', '=', key)
    .where('holder', '=', holder);
  const changed = again
    ? await free
        .set({ due_at: again.dueAt, put_off: 1, attempts: attempts + (again.failed ? 1 : 0) })
        .where('revision', '=', revision)
        .executeTakeFirst()
        .then(({ numUpdatedRows }) => numUpdatedRows)
    : await db
        .deleteFrom('backlog')
        .where('key', '=', key)
        .where('holder', '=', holder)
        .where('revision', '=', revision)
        .executeTakeFirst()
        .then(({ numDeletedRows }) => numDeletedRows);
  if (Number(changed) === 0) await free.execute();
}

/** Makes due now every job that was put off, as after a key was put right or a budget raised. */
export async function hastenJobs({ db }: Store): Promise<void> {
  await db
    .updateTable('backlog')
    .set({ due_at: now() })
    .where('due_at', '>', now())
    .where('put_off', '=', 1)
    .execute();
}

/** Whether a job of these kinds, not about an old conversation, has been due since before `time`. */
export async function hasOverdueJob({ db }: Store, kinds: string[], time: string): Promise<boolean> {
  const found = await db
    .selectFrom('backlog')
    .select('key')
    .where('kind', 'in', kinds)
    .where('historic', '=', 0)
    .where('due_at', '<', time)
    .limit(1)
    .executeTakeFirst();
  return found !== undefined;
}

export async function countBacklog({ db }: Store): Promise<BacklogCount[]> {
  const rows = await db
    .selectFrom('backlog')
    .select(({ fn }) => [
      'kind',
      fn.countAll().as('jobs'),
      sql`sum(case when due_at <= ${now()} then 1 else 0 end)`.as('due'),
      sql`sum(case when attempts > 0 then 1 else 0 end)`.as('retrying'),
      fn.min('due_at').as('nextAt'),
    ])
    .groupBy('kind')
    .orderBy('kind')
    .execute();
  return rows.map((row) => ({
    ...row,
    jobs: Number(row.jobs),
    due: Number(row.due),
    retrying: Number(row.retrying),
  }));
}
