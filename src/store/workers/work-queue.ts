import { sql } from 'kysely';
import type { PgBoss } from 'pg-boss';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { Work } from '../../core/result.ts';
import { DAY } from '../../core/time.ts';
import { DATABASE_VARIABLE, databaseUrl } from '../../project/database-url.ts';
import { hasCode } from '../../project/has-code.ts';
import type { Store } from '../store.ts';
import { silentFor } from './database-clock.ts';
import { liveDispatches } from './dispatches.ts';

/** Apart from any pg-boss that the team's own applications keep in the database. */
const SCHEMA = 'countersign_queue';
/** So that an item which kills each worker that takes it cannot go round for ever. */
export const MOST_HOLDERS = 10;

/** A worker's hold on an item. It ends when the item is given to another, which raises `retryCount`. */
export interface Claim {
  id: string;
  retryCount: number;
  work: Work;
}

type PgBossModule = typeof import('pg-boss');

function loadPgBoss({ dialect }: Store): Promise<PgBossModule> {
  if (dialect !== 'postgres') {
    throw new UsageError('Workers share their work through PostgreSQL, and this store is SQLite.', {
      remedy: `Set ${DATABASE_VARIABLE} to the same database on every machine.`,
    });
  }
  return import('pg-boss').catch((error) => {
    if (!hasCode(error, 'ERR_MODULE_NOT_FOUND')) throw error;
    throw new UsageError('Workers need the package pg-boss, which is not installed.', {
      remedy: 'Add pg-boss@12 beside Countersign, with your package manager.',
    });
  });
}

/** The items of distributed runs, in one pg-boss queue for each dispatch. An item holds ids and numbers only. */
export class WorkQueue {
  readonly #boss: PgBoss;
  readonly #store: Store;
  readonly #fromKysely: PgBossModule['fromKysely'];

  private constructor(boss: PgBoss, store: Store, fromKysely: PgBossModule['fromKysely']) {
    this.#boss = boss;
    this.#store = store;
    this.#fromKysely = fromKysely;
  }

  static async open(store: Store): Promise<WorkQueue> {
    const { PgBoss, fromKysely } = await loadPgBoss(store);
    const boss = new PgBoss({
      connectionString: databaseUrl(),
      application_name: 'countersign',
      schema: SCHEMA,
      // Only for its own schema and queues. Items go through the store's connections.
      max: 1,
      // Its supervisor would take a database outage for the death of every worker: see `reclaim`.
      supervise: false,
      schedule: false,
      registerInstance: false,
      openTelemetry: { enabled: false },
    });
    // These are failures of its background reads, which it repeats.
    boss.on('error', () => {});
    await boss.start().catch(async (error) => {
      await boss.stop({ graceful: false });
      throw new UsageError(`The workers’ queue cannot be opened: ${messageOf(error)}.`, {
        place: DATABASE_VARIABLE,
        remedy: `Let the database user create the schema ${SCHEMA}, and install the same pg-boss on every machine.`,
      });
    });
    return new WorkQueue(boss, store, fromKysely);
  }

  close(): Promise<void> {
    return this.#boss.stop({ graceful: false });
  }

  /** Also removes the queues that killed coordinators left behind. */
  async create(dispatch: string): Promise<void> {
    const inUse = new Set((await liveDispatches(this.#store, DAY / 1000)).map(({ id }) => id));
    for (const { name, createdOn } of await this.#boss.getQueues())
      if (!inUse.has(name) && Date.now() - createdOn.getTime() > DAY) await this.remove(name);
    await this.#boss.createQueue(dispatch, { retryLimit: MOST_HOLDERS - 1 });
  }

  remove(dispatch: string): Promise<void> {
    return this.#boss.deleteQueue(dispatch);
  }

  /** An id that is already there is left as it is. */
  async send(dispatch: string, items: { id: string; work: Work }[]): Promise<void> {
    const jobs = items.map(({ id, work: { side, suite, caseId, sample, criteria, rejudge } }) => ({
      id,
      data: { side, suite, caseId, sample, criteria, rejudge },
    }));
    await this.#boss.insert(dispatch, jobs, this.#on(this.#store));
  }

  async claim(dispatch: string, most: number): Promise<Claim[]> {
    const jobs = await this.#boss.fetch<Work>(dispatch, { batchSize: most, ...this.#on(this.#store) });
    return jobs.map(({ id, retryCount, data }) => ({ id, retryCount, work: data }));
  }

  /** Resolves with the claims that still hold. Within a transaction, they cannot be lost until it ends. */
  async renew(dispatch: string, claims: Claim[], store = this.#store): Promise<Set<Claim>> {
    if (claims.length === 0) return new Set();
    const { settled } = await this.#boss.touch(dispatch, claims, this.#on(store));
    const held = new Set(settled);
    return new Set(claims.filter(({ id }) => held.has(id)));
  }

  async complete(dispatch: string, claims: Claim[]): Promise<void> {
    await this.#boss.complete(dispatch, claims, null, this.#on(this.#store));
  }

  async giveBack(dispatch: string, claims: Omit<Claim, 'work'>[]): Promise<void> {
    if (claims.length > 0) await this.#boss.fail(dispatch, claims, null, this.#on(this.#store));
  }

  /** Frees the items whose workers have been silent for this long, and resolves with how many they were. */
  async reclaim(dispatch: string, seconds: number): Promise<number> {
    const { rows } = await sql<Omit<Claim, 'work'>>`
      select id, retry_count as "retryCount" from ${sql.id(SCHEMA, 'job')}
      where name = ${dispatch} and state = 'active'
        and ${silentFor(seconds, sql`extract(epoch from heartbeat_on)::float8`)}`.execute(this.#store.db);
    await this.giveBack(dispatch, rows);
    return rows.length;
  }

  /** The items that are done, or that `MOST_HOLDERS` workers have lost. They stay until they are forgotten. */
  async ended(dispatch: string): Promise<{ id: string; isDone: boolean }[]> {
    const { rows } = await sql<{ id: string; isDone: boolean }>`
      select id, state = 'completed' as "isDone" from ${sql.id(SCHEMA, 'job')}
      where name = ${dispatch} and state in ('completed', 'failed')`.execute(this.#store.db);
    return rows;
  }

  async forget(dispatch: string, ids: string[]): Promise<void> {
    if (ids.length > 0) await this.#boss.deleteJob(dispatch, ids, this.#on(this.#store));
  }

  #on({ db }: Store) {
    return { db: this.#fromKysely(db) };
  }
}
