import { availableParallelism } from 'node:os';
import { withPostgres } from '../ingestion/with-postgres.ts';
import { inTemporaryFolder, reportTarget } from '../measure.ts';
import { dice } from './dice.ts';
import { evaluationDay, planEvaluation } from './evaluation-day.ts';
import { Stage } from './stage.ts';
import { type Archive, makeArchive, planStoreDay, storeDay } from './store-days.ts';
import { connected, postgresStore, type StoreUnderTest } from './stores.ts';
import { planTraceDay, traceDay } from './trace-day.ts';

/** Most of a schedule's time is spent waiting out a back-off or a timeout. */
const AT_ONCE = 4 * availableParallelism();

type Kind = StoreUnderTest['kind'];
/** Resolves with an empty store, or with nothing for the project's own SQLite. */
type NewStore = () => Promise<StoreUnderTest | undefined>;

function planOf(seed: number, kind: Kind) {
  const throws = dice(seed, 'plan');
  if (throws.chance(0.6)) return planEvaluation(seed, throws, kind);
  return throws.chance(0.6) ? planStoreDay(throws, kind) : planTraceDay(throws, kind);
}

type Plan = ReturnType<typeof planOf>;

function subjectOf(plan: Plan): string {
  if ('protocol' in plan) return `traces by ${plan.protocol}`;
  return 'task' in plan ? plan.task : plan.command;
}

/** The seed fixes the faults of each call and the moment of each mishap. */
export function playSchedule(
  seed: number,
  plan: Plan,
  archive: Archive,
  store?: StoreUnderTest,
): Promise<Stage> {
  return inTemporaryFolder(async (scratch) => {
    const stage = new Stage(scratch, store);
    const throws = dice(seed, 'play');
    try {
      if ('task' in plan) await storeDay(stage, plan, throws, archive);
      else if ('protocol' in plan) await traceDay(stage, plan, throws);
      else await evaluationDay(stage, plan, throws);
    } catch (error) {
      stage.violations.push(String(error));
    }
    return stage;
  });
}

/**
 * Each lane of schedules has a PostgreSQL server of its own, so that a restart strikes only the one that planned it.
 * All are started before any is used, since starting one holds up this process.
 */
function withLanes(kind: Kind, count: number, use: (lanes: NewStore[]) => Promise<void>): Promise<void> {
  if (kind === 'sqlite' || count === 0) return use(Array(count).fill(async () => undefined));
  return withPostgres(({ url, restart }) => {
    async function newStore() {
      await connected(url, async (query) => {
        await query('drop database if exists day with (force)');
        await query('create database day');
      });
      return postgresStore(url.replace('/postgres?', '/day?'), restart);
    }
    return withLanes(kind, count - 1, (others) => use([newStore, ...others]));
  });
}

export function benchFaults(
  kind: Kind,
  { runs = 100, seed = 1 }: { runs?: number; seed?: number },
): Promise<void> {
  return withLanes(kind, Math.min(AT_ONCE, runs), (lanes) => playAll(kind, lanes, runs, seed));
}

async function playAll(kind: Kind, lanes: NewStore[], runs: number, seed: number): Promise<void> {
  const archive = await makeArchive(await lanes[0]?.());
  const seeds = Array.from({ length: runs }, (_, index) => seed + index).values();
  const tally = new Map<string, number>();
  let [failed, commands] = [0, 0];

  async function work(newStore: NewStore) {
    for (const next of seeds) {
      const plan = planOf(next, kind);
      const { violations, events, log } = await playSchedule(next, plan, archive, await newStore());
      commands += log.length;
      for (const event of new Set([`of ${subjectOf(plan)}`, ...events]))
        tally.set(event, (tally.get(event) ?? 0) + 1);
      if (violations.length > 0) failed++;
      if (violations.length === 0 && runs > 1) continue;
      console.log(`Seed ${next}${violations.length > 0 ? ' FAILED' : ''}: ${JSON.stringify(plan)}`);
      for (const line of [...log, ...violations.slice(0, 5)]) console.log(`  ${line}`);
      if (runs > 1) console.log(`  Repeat it with --runs 1 --seed ${next}`);
    }
  }
  await Promise.all(lanes.map(work));

  console.table([...tally].sort().map(([what, schedules]) => ({ what, schedules })));
  reportTarget(
    failed === 0,
    `${runs - failed} of ${runs} schedules, with ${commands} commands, lost nothing, doubled nothing and passed nothing wrongly`,
  );
}
