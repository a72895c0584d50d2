import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const MODEL = 'HuggingFaceTB/SmolLM2-360M-Instruct';

const START_TIMEOUT_MS = 120_000;

/** Serves the model on a loopback port until this process exits, and returns the base URL. */
export async function serve(cache, threads) {
  const weights = join(cache, 'smollm2-360m.gguf');
  const log = join(cache, 'llama-server.log');
  if (!existsSync(weights)) convert(cache, weights);
  const port = await freePort();
  const options = [
    '--model',
    weights,
    '--host',
    '127.0.0.1',
    '--port',
    port,
    '--ctx-size',
    '12288',
    '--parallel',
    '4',
  ];
  const server = spawn('llama-server', [...options, ...(threads ? ['--threads', threads] : [])], {
    stdio: ['ignore', 'ignore', openSync(log, 'w')],
  });
  process.on('exit', () => server.kill());
  server.unref();
  await once(server, 'spawn').catch(() => {
    throw new Error('llama-server is not on the PATH. Install llama.cpp, or pass --url.');
  });

  const url = `http://127.0.0.1:${port}`;
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isHealthy(url))) {
    if (server.exitCode !== null || Date.now() > deadline)
      throw new Error(`llama-server did not start. See ${log}.`);
    await sleep(250);
  }
  return `${url}/v1`;
}

function convert(cache, weights) {
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: import.meta.dirname, stdio: 'inherit' });
  const python = join(cache, 'venv/bin/python');
  run('python3', '-m', 'venv', join(cache, 'venv'));
  run(python, '-m', 'pip', 'install', '--quiet', '--requirement', 'requirements.txt');
  run(python, 'write_gguf.py', MODEL, join(cache, 'downloads'), weights);
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return String(port);
}

function isHealthy(url) {
  return fetch(`${url}/health`).then(
    (response) => response.ok,
    () => false,
  );
}
