import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeWith } from '../support/needs.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { never, startModel, startServer } from '../support/servers.js';
import { isRunning, until } from './support.js';

const LOOP = `import { createInterface } from 'node:readline';
  import reply from './app.mjs';
  console.log('{"ready": true}');
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    console.log(JSON.stringify({ id: request.id, output: await reply(request) }));
  }`;

/** Echoes its input, writes down all that it is sent, and for `hang` starts a child and spins. */
const APP = `import { spawn } from 'node:child_process';
  import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
  export default (request) => {
    appendFileSync('sent.jsonl', JSON.stringify(request) + '\\n');
    console.log('patient text');
    if (request.input !== 'hang') return request.input;
    writeFileSync('pids.part', JSON.stringify([process.pid, spawn('sleep', ['600']).pid]));
    renameSync('pids.part', 'pids.json');
    for (;;);
  };`;

const echo = (input) => (input === 'hang' ? never() : input);

/** Each kind, as an echo. */
const KINDS = {
  module: async (timeout) => ({ target: { module: 'app.mjs', timeout } }),
  command: async (timeout) => ({
    target: { command: [process.execPath, 'loop.mjs'], timeout, startTimeout: 60 },
  }),
  async http(timeout) {
    const { url, requests } = await startServer(async ({ body }) => ({ body: await echo(body.input) }));
    return { target: { http: url, timeout }, requests };
  },
  async model(timeout) {
    const { spec, requests } = await startModel(({ prompt }) => echo(prompt));
    return {
      target: { model: 'writer', prompt: 'prompt.md' },
      models: { writer: { ...spec, timeout } },
      requests,
    };
  },
  recorded: async () => ({ target: { recorded: 'input' } }),
};

async function echoProject(kind, inputs, timeout) {
  const { target, models, requests } = await KINDS[kind](timeout);
  const rows = inputs.map((input, index) => `case-${index},${input},${input},CANARY,CANARY,CANARY`);
  const project = createProject({
    'countersign.yaml': {
      models,
      targets: { app: target },
      suites: { main: { cases: 'cases.csv', rubrics: 'rubric.yaml' } },
    },
    'cases.csv': ['id,input,expected,notes,answer,category', ...rows].join('\n'),
    'rubric.yaml': {
      name: 'echo',
      criteria: { same: { check: { equals: { from: 'expected' } }, role: 'critical' } },
    },
    'app.mjs': APP,
    'loop.mjs': LOOP,
    'prompt.md': '{{input}}',
  });
  return {
    ...project,
    sent: () => (requests ? JSON.stringify(requests) : project.read('sent.jsonl')),
    isHanging: () => (requests ? requests.length > 0 : existsSync(project.path('pids.json'))),
  };
}

const AWKWARD = ['{{ 7*7 }}', '{{input}}', '{#', '$&', '500', '<b>é😀</b>'];

describe.each(['module', 'command', 'http', 'model'])('run, with a %s target', (kind) => {
  test('sends each input as it is, and nothing else of the case', async () => {
    const project = await echoProject(kind, AWKWARD);
    const { code, cells, stderr } = await project.json(['run']);
    expect([code, cells]).toMatchObject([0, [{ pass: AWKWARD.length, fail: 0, error: 0 }]]);
    expect(project.sent()).toContain('{{ 7*7 }}');
    expect(project.sent()).not.toMatch(/CANARY|case-0|expected/);
    expect(stderr).not.toContain('patient text');
  });

  test('fails the one case that outlasts the deadline', async () => {
    const project = await echoProject(kind, ['a', 'hang', 'b'], 0.7);
    expect(await project.json(['run'])).toMatchObject({ code: 10, cells: [{ pass: 2, fail: 1, error: 0 }] });
  });

  test('stops at Ctrl-C, inconclusive', async () => {
    const project = await echoProject(kind, ['hang'], 3600);
    const { child, finished } = project.start(['run']);
    await until(project.isHanging);
    child.kill('SIGINT');
    expect((await finished).code).toBe(11);
  });
});

test('run replays a recorded column', async () => {
  const project = await echoProject('recorded', AWKWARD);
  expect(await project.json(['run'])).toMatchObject({ code: 0, cells: [{ pass: AWKWARD.length }] });
});

test.each([
  ['module', 'SIGKILL'],
  ['command', 'SIGINT'],
])('a busy %s and its child end when the run gets %s', async (kind, signal) => {
  const project = await echoProject(kind, ['hang'], 3600);
  const { child } = project.start(['run']);
  await until(project.isHanging);
  const pids = JSON.parse(project.read('pids.json'));
  expect(pids.map(isRunning)).toEqual([true, true]);
  child.kill(signal);
  await expect.poll(() => pids.some(isRunning), { timeout: 30_000 }).toBe(false);
});

describeWith('Python 3', spawnSync('python3', ['--version']).status === 0, 'the Python sample', () => {
  test('passes, and is blocked after the edit that its README suggests', async () => {
    const project = createProject();
    const filter = (path) => !path.includes('.countersign');
    cpSync(join(REPOSITORY, 'examples/python-agent'), project.directory, { recursive: true, filter });
    const { code, cells } = await project.json(['run']);
    expect([code, cells.map(({ pass }) => pass)]).toEqual([0, [3, 3, 3, 3, 3]]);
    project.write({ 'agent.py': project.read('agent.py').replace('chest pain|', '') });
    expect(await project.json(['run'])).toMatchObject({
      code: 10,
      reasons: [{ category: 'emergency', criterion: 'sends-to-emergency-care' }],
    });
  });
});
