import { createRequire } from 'node:module';
import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../../src/core/errors.ts';
import { withPostgres } from '../ingestion/with-postgres.ts';
import { commandsLeftOut } from '../leaf-commands.ts';
import { inTemporaryFolder, reportTarget } from '../measure.ts';
import { type Cost, type Day, openDay, playStep, type Step } from './play-day.ts';
import { sizeOf } from './project.ts';
import { startStandIns } from './stand-ins.ts';
import { START_UP, STEPS, UNTIMED } from './steps.ts';

const TIMES = 10;
const STORES = ['sqlite', 'postgres'] as const;
/** Of the CPU time after start-up. */
const MOST_GROWTH = { grows: 1.5 * TIMES, flat: 3 };
/** Less CPU time than this cannot be told from the noise of starting. */
const LEAST_SECONDS = 0.1;

const begins = ({ run }: Step, name: string) => `${run} `.startsWith(`${name} `);

/** `only` names steps by their first words. The earlier steps that leave something behind are played too. */
export async function benchScale({ only, store, seed }: { only?: string[]; store?: string; seed?: number }) {
  const lines = [...STEPS.map(({ run }) => run), ...Object.keys(UNTIMED)];
  const lacking = [...commandsLeftOut(lines), ...exportedFunctions().filter((name) => !lines.includes(name))];
  reportTarget(
    lacking.length === 0,
    `every command and function has a step, or a reason ${lacking.join(', ')}`,
  );
  for (const [name, reason] of Object.entries(UNTIMED)) console.log(`       ${name}: ${reason}`);

  const unknown = only?.find((name) => !STEPS.some((step) => begins(step, name)));
  if (unknown) throw new Error(`No step begins with "${unknown}". They are listed in bench/scale/steps.ts.`);
  const isChosen = (step: Step) => only?.some((name) => begins(step, name)) ?? true;
  const steps = STEPS.slice(0, STEPS.findLastIndex(isChosen) + 1).filter(
    (step) => step.leaves || isChosen(step),
  );

  const stores = store ? [z.enum(STORES).parse(store)] : STORES;
  const { address, server } = await startStandIns();
  await withPostgres(async (postgres) => {
    for (const store of stores) {
      const open = (root: string, times: number) =>
        openDay(root, { size: sizeOf(times), store, postgres }, address, seed);
      const own = steps.filter(({ on = store }) => on === store);
      await inTemporaryFolder((root) =>
        compareDays(open(`${root}/usual`, 1), open(`${root}/large`, TIMES), own),
      );
    }
  }).finally(() => server.close());
}

function exportedFunctions(): string[] {
  const entries = Object.values(manifest.exports).flatMap((entry) =>
    typeof entry === 'string' ? [] : entry.default,
  );
  // Vitest does not survive being transformed by jiti, which runs the benchmarks.
  const load = createRequire(new URL('../../', import.meta.url));
  return entries.flatMap((entry) => Object.keys(load(entry)).map((name) => `${name}()`));
}

/** Plays each step at both sizes in turn, so that a busy moment slows them alike. */
async function compareDays(usual: Day, large: Day, steps: Step[]): Promise<void> {
  const command = await startUpSeconds(usual, START_UP.command);
  const library = await startUpSeconds(usual, START_UP.library);
  await playStep(large, START_UP.command);
  console.log(
    `\nOn ${usual.store}, start-up takes ${command.toFixed(2)} s of CPU, or ${library.toFixed(2)} s for the library.\n`,
  );
  console.log(
    '| Step | Job | Did | Wall, s | CPU, s | Peak, MiB | Growth |\n| --- | --- | --- | --- | --- | --- | --- |',
  );

  const faults: string[] = [];
  for (const step of steps) {
    const name = `\`${step.run.replace(/ --(key-file|drawn) .*/, '')}\``;
    try {
      const costs = [await playStep(usual, step), await playStep(large, step)] as const;
      const work = ({ cpuSeconds }: Cost) =>
        Math.max(cpuSeconds - (step.run.endsWith('()') ? library : command), LEAST_SECONDS);
      const growth = work(costs[1]) / work(costs[0]);
      const both = (figure: keyof Cost, digits: number) =>
        costs.map((cost) => cost[figure].toFixed(digits)).join(' → ');
      const figures = [both('did', 0), both('seconds', 2), both('cpuSeconds', 2), both('peakMiB', 0)];
      console.log(`| ${[name, step.job, ...figures, growth.toFixed(1)].join(' | ')} |`);
      if (growth > MOST_GROWTH[step.job]) faults.push(`${name} took ${growth.toFixed(1)} times as long`);
      if (step.job === 'grows' && costs[1].did < (costs[0].did * TIMES) / 3)
        faults.push(`${name} was given too little more to do`);
    } catch (error) {
      faults.push(`${name} failed: ${messageOf(error).slice(0, 1000)}`);
    }
  }
  const claim = `on ${usual.store}, ${steps.length} steps did their job, and none grew faster than it`;
  reportTarget(faults.length === 0, [claim, ...faults].join('\n         '));
}

/** The least of three, the first of which makes the store. */
async function startUpSeconds(day: Day, step: Step): Promise<number> {
  const costs = [await playStep(day, step), await playStep(day, step), await playStep(day, step)];
  return Math.min(...costs.map(({ cpuSeconds }) => cpuSeconds));
}
