import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { named } from '../../src/core/named.ts';
import { CLI, writeFiles } from '../measure.ts';
import { STORE, type StoreUnderTest, sqliteStore } from './stores.ts';

const FAIL_AT_WRITE = new URL('fail-at-write.js', import.meta.url).href;
const STUCK_MS = 100_000;
export const TOKEN = 'a-token-for-the-senders';

export interface Mishap {
  dieAtWrite?: number;
  /** Drops its connection to PostgreSQL. */
  cutAtWrite?: number;
  /** Is handed the function that sends SIGKILL. */
  arm?: (kill: () => void) => void;
  /** No file can grow past this. */
  diskKiB?: number;
}

export interface Outcome {
  /** Null if it was killed. */
  code: number | null;
  // biome-ignore lint/suspicious/noExplicitAny: whatever the command printed
  json: any;
  stderr: string;
}

/** One schedule's project, and what went wrong in it. */
export class Stage {
  readonly folder: string;
  readonly store: StoreUnderTest;
  readonly violations: string[] = [];
  /** What really happened, as against what was planned. */
  readonly events: string[] = [];
  readonly log: string[] = [];
  readonly #scratch: string;

  constructor(scratch: string, store?: StoreUnderTest) {
    this.#scratch = scratch;
    this.folder = join(scratch, 'project');
    this.store = store ?? sqliteStore(this.folder);
    mkdirSync(this.folder);
  }

  path = (name: string) => join(this.folder, name);
  write = (files: Record<string, unknown>) => writeFiles(this.folder, files);

  require(holds: boolean, violation: string): void {
    if (!holds) this.violations.push(violation);
  }

  async outage(name: string): Promise<void> {
    await named(this.store.outages, name, 'outage')();
    this.events.push(name);
  }

  command = (args: string[], mishap?: Mishap) => this.start(args, mishap).ended;

  start(args: string[], mishap: Mishap = {}) {
    const { dieAtWrite, cutAtWrite, diskKiB } = mishap;
    const node = [process.execPath, ...(dieAtWrite || cutAtWrite ? ['--import', FAIL_AT_WRITE] : []), CLI];
    const limit = diskKiB === undefined ? 'unlimited' : diskKiB * 2;
    const child = spawn('sh', ['-c', `ulimit -f ${limit}; exec "$@"`, 'sh', ...node, ...args, '--json'], {
      cwd: this.folder,
      env: {
        PATH: process.env.PATH,
        HOME: this.#scratch,
        COUNTERSIGN_TOKEN: TOKEN,
        DIE_AT_WRITE: String(dieAtWrite),
        CUT_AT_WRITE: String(cutAtWrite),
        ...this.store.env,
      },
    });
    return { child, ended: this.#outcomeOf(child, args.join(' '), mishap) };
  }

  /** Whatever befalls it, a command must end, and must not report a fault of its own. */
  async #outcomeOf(
    child: ChildProcessWithoutNullStreams,
    name: string,
    { arm, ...mishap }: Mishap,
  ): Promise<Outcome> {
    const stuck = setTimeout(() => {
      this.violations.push(`\`${name}\` did not end.`);
      child.kill('SIGKILL');
    }, STUCK_MS);
    arm?.(() => child.kill('SIGKILL'));
    const [stdout, stderr, [code, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    clearTimeout(stuck);

    const json = code === null || stdout === '' ? {} : JSON.parse(stdout);
    const said = json.error?.message.split('\n')[0] ?? '';
    this.log.push(`${name} ${JSON.stringify(mishap)}: ${code ?? signal} ${said}`);
    if (signal === 'SIGKILL') this.events.push(child.killed ? 'killed from outside' : 'killed at a write');
    else this.require([0, 2, 10, 11].includes(code), `\`${name}\` ended with ${code ?? signal}: ${stderr}`);
    if (stderr.includes('cut at a write')) this.events.push('cut at a write');
    if (mishap.diskKiB !== undefined && code === 2) this.events.push('stopped by a full disk');
    this.require(
      !existsSync(this.path(STORE)) || this.read('.countersign/.gitignore') === '*\n',
      'The store is not hidden from git.',
    );
    return { code, json, stderr };
  }

  read(name: string): string | undefined {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : undefined;
  }
}
