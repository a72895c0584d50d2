import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { CLI } from '../measure.ts';

export interface Command {
  /** A word in braces stands for the desk's note of that name. */
  line: string;
  code?: number;
  onPostgres?: true;
  /** As a server runs: its log must be free of patient text without being told. */
  outsideCi?: true;
  /** Takes note of something that it printed. */
  notes?: Record<string, RegExp>;
  /** Played once it has printed its `notes`. It is then stopped, unless it `endsItself`. */
  meanwhile?: Step[];
  endsItself?: true;
}

/** A command, or what people and other programs do between commands. */
export type Step = string | Command | ((desk: Desk) => unknown);

const PATIENCE_MS = 120_000;

/** Where a day's commands are typed. It keeps all that they print. */
export class Desk {
  readonly outputs: [name: string, text: string][] = [];
  readonly surprises: string[] = [];
  readonly notes: Record<string, string> = {};
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly databaseUrl: string;
  readonly #flags: string[];

  constructor(setting: Pick<Desk, 'folder' | 'env' | 'databaseUrl'>, flags: string[]) {
    this.folder = setting.folder;
    this.env = setting.env;
    this.databaseUrl = setting.databaseUrl;
    this.#flags = flags;
  }

  async play(steps: Step[]): Promise<void> {
    for (const step of steps) {
      try {
        if (typeof step === 'function') await step(this);
        else await this.#run(typeof step === 'string' ? { line: step } : step);
      } catch (error) {
        this.surprises.push(String(error));
      }
    }
  }

  /** The first column of each row, from the SQLite store. */
  query(sql: string): string[] {
    const database = new Database(join(this.folder, '.countersign/store.db'));
    try {
      return database.prepare(sql).pluck().all() as string[];
    } finally {
      database.close();
    }
  }

  async until(what: string, holds: () => unknown): Promise<void> {
    for (const started = Date.now(); !(await holds()); await sleep(100))
      if (Date.now() - started > PATIENCE_MS) throw new Error(`The day waited in vain for ${what}.`);
  }

  async #run({
    line,
    code: expected = 0,
    onPostgres,
    outsideCi,
    notes = {},
    meanwhile,
    endsItself,
  }: Command) {
    const words = line
      .split(' ')
      .map((word) => word.replace(/\{(\w+)\}/g, (_, name) => this.notes[name] ?? name));
    const child = spawn(process.execPath, [CLI, ...words, ...this.#flags], {
      cwd: this.folder,
      env: {
        ...this.env,
        ...(!outsideCi && { CI: 'true' }),
        ...(onPostgres && { COUNTERSIGN_DATABASE_URL: this.databaseUrl }),
      },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => {
        output += chunk;
      });
    const closed = once(child, 'close');
    const takeNotes = () =>
      Object.entries(notes).every(([name, pattern]) => {
        this.notes[name] = pattern.exec(output)?.at(-1) ?? '';
        return this.notes[name];
      });

    if (meanwhile) {
      await this.play([() => this.until(line, () => takeNotes() || child.exitCode !== null), ...meanwhile]);
      if (!endsItself) child.kill();
    }
    const [code] = await closed;
    this.outputs.push([`the output of \`${line}\``, output]);
    if (code !== expected || !takeNotes())
      throw new Error(`\`${line}\` exited with ${code}: ${output.slice(-400)}`);
  }
}
