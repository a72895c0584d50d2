import { type ChildProcess, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openPostgresStore, openStore } from '../../src/store/open-store.ts';
import type { Store } from '../../src/store/store.ts';
import type { Postgres } from '../ingestion/with-postgres.ts';
import { CLI, type Measured, measure, writeFiles } from '../measure.ts';
import { projectFiles, type Size } from './project.ts';

const LIBRARY = fileURLToPath(new URL('library-calls.js', import.meta.url));

// biome-ignore lint/suspicious/noExplicitAny: it is whatever the command printed.
export type Output = any;

export interface Step {
  /** A command, or a function of the library as `name()`. `$name` stands for one of the day's values. */
  run: string;
  /** A job that `grows` must do about ten times as much at ten times the size. */
  job: 'grows' | 'flat';
  /** How much it did, which must be more than nothing. */
  did(output: Output, day: Day): unknown;
  exit?: number;
  /** Later steps need what it leaves. */
  leaves?: true;
  /** Gives values to later steps. */
  keep?(output: Output): Day['values'];
  on?: Store['dialect'];
  prepare?(day: Day): unknown;
  /** For a step that needs another process, or other variables. */
  within?(day: Day, play: (variables: NodeJS.ProcessEnv) => Promise<Cost>): Promise<Cost>;
  /** For a command that works until it is stopped. */
  until?(day: Day): Promise<unknown>;
}

export interface Day {
  folder: string;
  size: Size;
  store: Store['dialect'];
  postgres: Postgres;
  env: NodeJS.ProcessEnv;
  values: Record<string, unknown>;
}

export interface Cost extends Omit<Measured, 'stdout'> {
  did: number;
}

let databases = 0;

export function newDatabase(postgres: Postgres): string {
  const name = `day_${databases++}`;
  postgres.ask(`create database ${name}`);
  return postgres.url.replace('/postgres?', `/${name}?`);
}

/** Writes and commits a project under `root`, with an empty store of its own. */
export function openDay(
  root: string,
  stage: Pick<Day, 'size' | 'store' | 'postgres'>,
  address: string,
  seed?: number,
): Day {
  const folder = join(root, 'clinic');
  writeFiles(folder, projectFiles(stage.size, address, seed));
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    COUNTERSIGN_DATABASE_URL: stage.store === 'postgres' ? newDatabase(stage.postgres) : '',
    MLFLOW_TRACKING_URI: `http://${address}`,
    PAGER_URL: `http://${address}/pager`,
    PAGER_SECRET: `whsec_${Buffer.alloc(32, 7).toString('base64')}`,
  };
  for (const command of [
    'init -q',
    'config user.name Engineer',
    'config user.email engineer@example.test',
    'add .',
    'commit -qm Start',
  ])
    execFileSync('git', command.split(' '), { cwd: folder, env });
  return { ...stage, folder, env, values: { ...stage.size, baseUrl: `http://${address}/v1` } };
}

export async function inStore<Value>(
  { folder, env }: Day,
  use: (store: Store) => Promise<Value>,
): Promise<Value> {
  const url = env.COUNTERSIGN_DATABASE_URL;
  const store = await (url ? openPostgresStore(url, 'Engineer') : openStore(folder, 'Engineer'));
  return use(store).finally(() => store.close());
}

/** Runs a command or a library call in a process of its own. */
export function perform(
  day: Day,
  { run, exit = 0 }: Pick<Step, 'run' | 'exit'>,
  onStart?: (child: ChildProcess) => void,
) {
  const words = run
    .split(' ')
    .flatMap((word) => (word.startsWith('$') ? (day.values[word.slice(1)] ?? word) : word));
  const args = run.endsWith('()')
    ? [LIBRARY, run.slice(0, -2), JSON.stringify(day.values)]
    : [CLI, ...words.map(String), '--json'];
  return measure(args, day.folder, [exit], day.env, onStart);
}

export async function playStep(day: Day, step: Step): Promise<Cost> {
  await step.prepare?.(day);
  const play = (variables = {}) => timeStep({ ...day, env: { ...day.env, ...variables } }, step);
  return step.within ? step.within(day, play) : play();
}

/** Its CPU time includes the database server's. */
async function timeStep(day: Day, step: Step): Promise<Cost> {
  const before = day.postgres.cpuSeconds();
  let meanwhile: Promise<unknown> | undefined;
  const measured = perform(day, step, (child) => {
    meanwhile = step.until?.(day).finally(() => child.kill());
  });
  const [{ stdout, ...cost }] = await Promise.all([measured, meanwhile]);
  const cpuSeconds = cost.cpuSeconds + day.postgres.cpuSeconds() - before;
  const output = JSON.parse(stdout);
  Object.assign(day.values, step.keep?.(output));
  const did = Number(await step.did(output, day));
  if (!(did > 0)) throw new Error(`It did nothing: ${stdout.slice(0, 1000)}`);
  return { ...cost, cpuSeconds, did };
}
