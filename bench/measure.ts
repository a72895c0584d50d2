import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

export interface Measured {
  seconds: number;
  /** Of that process alone, without those that it starts. */
  cpuSeconds: number;
  peakMiB: number;
  stdout: string;
}

const REPORT_USAGE = `import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs a Node script from start to exit, on the Node that runs the benchmark. */
export async function measure(
  args: string[],
  cwd: string,
  exitCodes = [0],
  env = process.env,
  onStart?: (child: ChildProcess) => void,
): Promise<Measured> {
  const start = performance.now();
  const child = spawn(process.execPath, ['--import', `data:text/javascript,${REPORT_USAGE}`, ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const outputs = Promise.all([1, 2, 3].map((descriptor) => text(child.stdio[descriptor] as Readable)));
  onStart?.(child);
  const [code] = await once(child, 'close');
  const seconds = (performance.now() - start) / 1000;
  const [stdout = '', stderr, usage = ''] = await outputs;
  if (!exitCodes.includes(code))
    throw new Error(`${args.join(' ')} exited with ${code}.\n${stderr}${stdout}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024, stdout };
}

export async function inTemporaryFolder<Value>(use: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = await mkdtemp(join(tmpdir(), 'countersign-bench-'));
  return use(folder).finally(() => rm(folder, { recursive: true }));
}

/** A value that is not text or bytes is written as YAML. */
export function writeFiles(folder: string, files: Record<string, unknown>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : stringify(content));
  }
}

/** Prints whether a target was met. A miss makes the benchmark exit 1. */
export function reportTarget(met: boolean, description: string): void {
  console.log(`${met ? 'met   ' : 'MISSED'} ${description}`);
  if (!met) process.exitCode = 1;
}
