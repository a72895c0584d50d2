import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** Runs the stand-in model in a process of its own, and gives `use` its base URL. */
export async function withStandIn<Value>(
  delayMs: number,
  use: (url: string) => Promise<Value>,
): Promise<Value> {
  const script = fileURLToPath(new URL('stand-in.ts', import.meta.url));
  const standIn = spawn(process.execPath, ['--import', 'jiti/register', script, String(delayMs)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    return await use(`http://127.0.0.1:${Number(await once(standIn.stdout, 'data'))}/v1`);
  } finally {
    standIn.kill();
  }
}
