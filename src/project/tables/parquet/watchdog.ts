import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

export interface Allowance {
  bytes: number;
  cpuSeconds: number;
}

// A thread, since the main one may never yield. A limit on the heap would not count typed arrays.
const WATCH = `
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  let allowance = workerData;
  parentPort.on('message', (next) => { allowance = next; });
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if (process.memoryUsage.rss() > allowance.bytes || user + system > allowance.cpuSeconds * 1e6)
      process.kill(process.pid, 'SIGKILL');
  }, 10);
  parentPort.postMessage('watching');
`;

/** Kills this process once it has used more than it is allowed. Resolves with the way to change that. */
export async function startWatchdog(allowance: Allowance): Promise<(next: Allowance) => void> {
  const watchdog = new Worker(WATCH, {
    eval: true,
    workerData: allowance,
    resourceLimits: { codeRangeSizeMb: 8 },
  });
  await once(watchdog, 'message');
  watchdog.unref();
  return (next) => watchdog.postMessage(next);
}
