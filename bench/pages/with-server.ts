import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from '../measure.ts';

export const TOKEN = 'benchmark';

/** `use` gets the link that `countersign serve` prints. */
export async function withServer<Value>(
  cwd: string,
  use: (url: string) => Promise<Value>,
  env = process.env,
  flags: string[] = [],
): Promise<Value> {
  const server = spawn(process.execPath, [CLI, 'serve', '--json', '--port', '0', ...flags], {
    cwd,
    env: { ...env, COUNTERSIGN_TOKEN: TOKEN },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    return await use(JSON.parse(String(await once(server.stdout, 'data'))).url);
  } finally {
    server.kill();
    await once(server, 'close');
  }
}
