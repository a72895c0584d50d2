import { describe, expect, test } from 'vitest';
import { open, outcomes } from './support.js';

const COUNTER = `
  const turns = new Map();
  export function count({ input, thread }) {
    if (input === 'exit') process.exit(3);
    turns.set(thread, (turns.get(thread) ?? 0) + 1);
    return { pid: process.pid, turn: turns.get(thread) };
  }`;

const files = {
  'app.mjs': `${COUNTER}
    export default (request) => new Promise((resolve) => setTimeout(() => resolve(count(request)), 5));`,
  'loop.mjs': `
    import { createInterface } from 'node:readline';
    import { count } from './app.mjs';
    for await (const line of createInterface(process.stdin)) {
      const request = JSON.parse(line);
      console.log(JSON.stringify({ id: request.id, output: count(request) }));
      if (process.argv[2] === 'once') process.exit(0);
    }`,
};

describe.each([
  ['module', { module: 'app.mjs', concurrency: 2 }],
  ['command', { command: [process.execPath, 'loop.mjs'] }],
])('a conversation with a %s', (_, spec) => {
  test('stays on one process', async () => {
    const { ask } = await open({ ...spec, processes: 2 }, { files });
    const pids = new Set();
    const converse = async (thread) => {
      for (const turn of [1, 2, 3]) {
        const { output } = await ask('hello', { thread });
        expect(output.turn).toBe(turn);
        pids.add(output.pid);
      }
    };
    await Promise.all(Array.from({ length: 12 }, (_, index) => converse(`thread-${index}`)));
    expect(pids.size).toBe(2);
  });

  test('ends in an error once its process is lost, and in a crash if it was the cause', async () => {
    const { ask } = await open(spec, { files });
    for (const thread of ['bystander', 'culprit']) await ask('hello', { thread });
    expect(await outcomes([ask('exit', { thread: 'culprit' })])).toEqual(['Error']);
    expect((await ask('hello', { thread: 'new' })).output.turn).toBe(1);
    await expect(ask('hello', { thread: 'bystander' })).rejects.toMatchObject({
      name: 'UnavailableError',
      message: expect.stringMatching(/lost in mid-conversation.*code 3/),
    });
  });
});

test('a command that exits after each answer may hold a conversation', async () => {
  const { ask } = await open({ command: [process.execPath, 'loop.mjs', 'once'] }, { files });
  for (let turn = 0; turn < 3; turn++) expect((await ask('hello', { thread: 'one' })).output.turn).toBe(1);
});
