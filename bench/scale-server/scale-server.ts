import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright-core';
import { messageOf } from '../../src/core/errors.ts';
import { named } from '../../src/core/named.ts';
import { loadProject } from '../../src/project/load-project.ts';
import type { Workspace } from '../../src/runs/workspace.ts';
import { Access } from '../../src/server/access.ts';
import { createApp } from '../../src/server/create-app.ts';
import { withPostgres } from '../ingestion/with-postgres.ts';
import { inTemporaryFolder, reportTarget } from '../measure.ts';
import { type Day, newDatabase, openDay, perform } from '../scale/play-day.ts';
import { startStandIns } from '../scale/stand-ins.ts';
import { withChromium } from '../with-chromium.ts';
import { ROUNDS, type Scene, type Step, type Team } from './client.ts';
import { seedTeam, teamSize } from './seed-team.ts';
import { withScene } from './with-scene.ts';

const TIMES = 10;
/** How many times as long a step may take at ten times the size, beside `NOISE_MS`. */
const MOST_GROWTH = { flat: 2, grows: 15 };
const NOISE_MS = 10;
const MOST_PAGE_MS = 300;

const UNTIMED = {
  'POST /auth/oidc': 'It needs an identity provider, and reads one row, as a passkey’s challenge does.',
  'GET /auth/callback': 'It needs an identity provider, and does what signing in with a passkey does.',
  'GET /:file{.+\\.\\w+}': 'Every page loads the app’s files.',
  'GET /*': 'Every page loads the app.',
};

type Timing = Pick<Step, 'name' | 'job'> & { first: number; again: number };

/** Times every route and page at a team's usual size and at ten times that. */
export async function benchScaleServer({ store, seed }: { store?: string; seed?: number }): Promise<void> {
  const all: Record<string, Timing[][]> = { sqlite: [], postgres: [] };
  const timings = store ? { [store]: named(all, store, 'store') } : all;
  const { address, server } = await startStandIns();
  await withPostgres((postgres) =>
    inTemporaryFolder(async (root) => {
      const days = await Promise.all(
        [1, TIMES].map(async (times) => {
          const stage = { size: teamSize(times), store: 'sqlite' as const, postgres };
          const day = openDay(join(root, `sqlite-${times}`), stage, address, seed);
          return { ...day, ...(await seedTeam(day, times)) };
        }),
      );
      await withChromium(async (browser) => {
        for (const day of days) {
          timings.postgres?.push(await timeSteps(await onPostgres(day, root), browser));
          timings.sqlite?.push(await timeSteps(day, browser));
        }
      });
    }),
  ).finally(() => server.close());
  for (const [name, [usual = [], large = []]] of Object.entries(timings)) report(name, usual, large);
}

/** The same files and rows, since seeding again would double the wait. */
export async function onPostgres(day: Day & Team, root: string): Promise<Day & Team> {
  const home = join(root, `postgres-${day.size.cases}`);
  cpSync(join(day.folder, '..'), home, { recursive: true });
  const env = { ...day.env, COUNTERSIGN_DATABASE_URL: newDatabase(day.postgres) };
  const copy = { ...day, env, store: 'postgres' as const, folder: join(home, 'clinic') };
  await perform(copy, { run: 'store copy' });
  return copy;
}

function timeSteps(day: Day & Team, browser: BrowserContext): Promise<Timing[]> {
  return withScene(day, browser, async (scene, steps, page) => {
    const covered = new Set([...steps.map(({ address }) => address), ...Object.keys(UNTIMED)]);
    const missing = [...new Set(await addressesOf(scene, page))].filter((address) => !covered.has(address));
    const faults = missing.map((address) => `${address} has neither a step nor a reason`);

    const timings = [];
    for (const { name, job, prepare, rounds = ROUNDS } of steps) {
      const taken = [];
      try {
        for (let round = 0; round < rounds; round++) taken.push(await (await prepare(scene, round))());
      } catch (error) {
        faults.push(`${name}: ${messageOf(error).slice(0, 1000)}`);
        taken.splice(0, rounds, Number.NaN, Number.NaN);
      }
      timings.push({ name, job, first: taken[0] ?? 0, again: Math.min(...taken.slice(1)) });
    }
    none(`on ${day.store} with ${day.size.cases} cases, every route and page gave a real answer`, faults);
    return timings;
  });
}

/** As the server's router and the web app's list them. */
async function addressesOf({ folder, origin }: Scene, page: Page): Promise<string[]> {
  const workspace = { project: await loadProject(folder) } as Workspace;
  const { routes } = createApp(workspace, undefined as never, new Access(workspace, {} as never), () => {});
  await page.goto(`${origin}/sign-in`);
  return [
    ...routes.flatMap(({ method, path }) => (method === 'ALL' ? [] : `${method} ${path}`)),
    ...(await page.evaluate<string[]>('Object.keys(__TSR_ROUTER__.routesByPath)')),
  ];
}

function report(store: string, usual: Timing[], large: Timing[]): void {
  const pairs = usual.map((timing, place) => ({ ...timing, large: large[place] as Timing }));
  const rounded = (value: number) => Number(value.toFixed(value < 10 ? 1 : 0));
  console.log(`\nOn ${store}, in milliseconds`);
  console.table(
    Object.fromEntries(
      pairs.map(({ name, job, first, again, large }) => [
        name,
        {
          job,
          first: rounded(first),
          again: rounded(again),
          [`first, ×${TIMES}`]: rounded(large.first),
          [`again, ×${TIMES}`]: rounded(large.again),
          growth: rounded(large.again / again),
        },
      ]),
    ),
  );
  const names = (timings: Timing[]) => timings.map(({ name }) => name);
  const fast = pairs.filter(({ job, again, large }) => large.again > MOST_GROWTH[job] * again + NOISE_MS);
  none(`on ${store}, none of ${pairs.length} steps grows faster than its job`, names(fast));
  const pages = usual.filter(({ name }) => name.startsWith('page '));
  const slow = pages.filter(({ first, again }) => Math.max(first, again) > MOST_PAGE_MS);
  none(
    `on ${store}, each of ${pages.length} pages shows within ${MOST_PAGE_MS} ms at the usual size`,
    names(slow),
  );
}

function none(claim: string, faults: string[]): void {
  reportTarget(faults.length === 0, [claim, ...faults].join('\n         '));
}
