import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inTemporaryFolder } from '../measure.ts';
import { processTable } from './process-table.ts';

export const INSTALLED = '/usr/lib/postgresql';

export interface Postgres {
  url: string;
  socket: string;
  /** Of all its processes, ended ones included. */
  cpuSeconds(): number;
  /** The one number that a query gives. */
  ask(query: string): number;
  /** All that the database holds, as SQL. */
  dump(): string;
  /** As in a crash: connections are cut, and the next start replays the log. */
  stop(): void;
  start(): void;
  /** Both, while this process goes on serving. */
  restart(): Promise<unknown>;
}

export function withPostgres<Value>(use: (postgres: Postgres) => Promise<Value>): Promise<Value> {
  return inTemporaryFolder(async (folder) => {
    const postgres = startPostgres(folder);
    return use(postgres).finally(postgres.stop);
  });
}

/**
 * Debian's PostgreSQL with its default settings, so every commit waits for the disk. Unless it is given a loopback
 * port, it has only a socket.
 */
export function startPostgres(folder: string, port?: number): Postgres {
  const bin = join(INSTALLED, String(Math.max(...readdirSync(INSTALLED).map(Number))), 'bin');
  const data = join(folder, 'data');
  const pidFile = join(data, 'postmaster.pid');
  // It refuses to run as root.
  const asOwner = process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : ['env'];
  const call = (program: string, ...args: string[]) =>
    [
      String(asOwner[0]),
      [...asOwner.slice(1), join(bin, program), ...args],
      { cwd: folder, maxBuffer: 2 ** 28 },
    ] as const;
  const run = (program: string, ...args: string[]) => execFileSync(...call(program, ...args));
  const url = port
    ? `postgres://postgres@127.0.0.1:${port}/postgres`
    : `postgres:///postgres?host=${folder}&user=postgres`;
  const listen = `${port ? `-h 127.0.0.1 -p ${port}` : "-h ''"} -k ${folder}`;
  const starting = ['--wait', '-D', data, '-l', join(folder, 'log'), '-o', listen];
  const start = () => void run('pg_ctl', 'start', ...starting);

  if (asOwner.length > 1) execFileSync('chown', ['postgres', folder]);
  run('initdb', '-D', data, '-U', 'postgres', '--auth', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  start();
  return {
    url,
    socket: join(folder, `.s.PGSQL.${port ?? 5432}`),
    start,
    restart: () => promisify(execFile)(...call('pg_ctl', 'restart', '--mode', 'immediate', ...starting)),
    stop() {
      if (existsSync(pidFile)) run('pg_ctl', 'stop', '-D', data, '--mode', 'immediate');
    },
    cpuSeconds() {
      const pid = Number.parseInt(readFileSync(pidFile, 'utf8'), 10);
      return processTable()
        .filter((each) => each.pid === pid || each.parent === pid)
        .reduce((sum, each) => sum + each.cpuSeconds + each.childrenCpuSeconds, 0);
    },
    ask: (query) => Number(run('psql', '-d', url, '-Atc', query)),
    dump: () => String(run('pg_dump', '-d', url)),
  };
}
