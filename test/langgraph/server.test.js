import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { describeWith } from '../support/needs.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { until } from '../targets/support.js';
import { behavesLikeTheClinic } from './behaviour.js';
import { lastingForSuite, openGraph } from './support.js';

const LANGGRAPH = join(REPOSITORY, '.cache/langgraph/bin/langgraph');
const EXAMPLE = join(REPOSITORY, 'examples/langgraph-python');
const OFFLINE = {
  LANGGRAPH_CLI_NO_ANALYTICS: '1',
  LANGGRAPH_NO_VERSION_CHECK: '1',
  LANGSMITH_TRACING: 'false',
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startLangGraph(atEnd) {
  const folder = createProject(
    {
      'clinic.py': readFileSync(new URL('clinic.py', import.meta.url)),
      'coach.py': readFileSync(join(EXAMPLE, 'coach.py')),
      'langgraph.json': JSON.stringify({
        dependencies: ['.'],
        graphs: { clinic: './clinic.py:graph', coach: './coach.py:graph' },
      }),
    },
    atEnd,
  );
  const port = await freePort();
  const args = ['dev', '--no-browser', '--no-reload', '--n-jobs-per-worker', '20', '--port', String(port)];
  const child = spawn(LANGGRAPH, args, {
    cwd: folder.directory,
    env: { PATH: process.env.PATH, ...OFFLINE },
  });
  const closed = once(child, 'close');
  atEnd(() => child.kill('SIGKILL') && closed);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/ok`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error(log);
    await sleep(200);
  }
  return { url, folder };
}

describeWith(
  'scripts/install-langgraph-server.sh',
  existsSync(LANGGRAPH),
  'a Python LangGraph server',
  () => {
    const atEnd = lastingForSuite();
    let server;
    beforeAll(async () => {
      server = await startLangGraph(atEnd);
    }, 120_000);
    const clinic = () => ({ langgraph: server.url, assistant: 'clinic' });

    function example(edit = (config) => config) {
      const project = createProject({}, atEnd);
      cpSync(EXAMPLE, project.directory, { recursive: true, filter: (path) => !/\/\.\w+$/.test(path) });
      const config = project.read('countersign.yaml').replace('http://127.0.0.1:2024', server.url);
      project.write({ 'countersign.yaml': edit(config) });
      return project;
    }

    describe('with the clinic graph', () => behavesLikeTheClinic(clinic));

    describe.concurrent('as a target', () => {
      test('evaluates the example, whole and by specialist', async () => {
        const { code, cells } = await example().json(['run']);
        expect(cells.map(({ suite, criterion, pass }) => `${suite} ${criterion} ${pass}`).sort()).toEqual([
          'medication@activity no-dose-advice 2',
          'medication@readings no-dose-advice 2',
          'routing right-specialist 2',
          'routing right-tools 2',
        ]);
        expect(code).toBe(0);
      });

      test.each(['routing', 'medication'])('names its graphs when %s asks for another', async (suite) => {
        const project = example((config) => config.replace('assistant: coach', 'assistant: couch'));
        const { code, stderr } = await project.cli(['run', '--suite', suite]);
        expect([code, stderr]).toEqual([2, expect.stringMatching(/couch.*clinic/s)]);
      });

      test('cancels a run at its deadline', async () => {
        const { start } = await openGraph({ ...clinic(), timeout: 3 }, { atEnd });
        await expect(start()('hang')).rejects.toMatchObject({ name: 'DeadlineError' });
        await until(() => existsSync(server.folder.path('cancelled')));
      });
    });

    test('holds no thread once the conversations are over', async () => {
      const { start, target } = await openGraph({ langgraph: server.url, assistant: 'coach' });
      const threads = async () => {
        const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
        const body = JSON.stringify({ metadata: { graph_id: 'coach' } });
        return (await fetch(`${server.url}/threads/search`, { ...request, body })).json();
      };
      await start({ thread: 'one' })('walk');
      expect(await threads()).toHaveLength(1);
      await target.end('one');
      expect(await threads()).toEqual([]);
    });
  },
);
