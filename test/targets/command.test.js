import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitLines } from '../../src/targets/split-lines.ts';
import { isRunning, open, outcomes, until } from './support.js';

/** A program that runs `body` for each request, one after another. */
function openLoop(body, spec, start = '') {
  const source = `import { spawn } from 'node:child_process';
    import { createInterface } from 'node:readline';
    import { setTimeout as sleep } from 'node:timers/promises';
    const write = (text) => process.stdout.write(text);
    ${start}
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, input } = JSON.parse(line);
      const send = (answer) => write(JSON.stringify({ ...answer, id }) + '\\n');
      ${body}
    }`;
  return open({ command: [process.execPath, 'agent.mjs'], ...spec }, { files: { 'agent.mjs': source } });
}

const READY = `console.log('{"ready": true}');`;

describe('a command target', () => {
  test('does not count the queue against the deadline', async () => {
    const { ask } = await openLoop(
      'await sleep(100); send({ output: input });',
      { timeout: 0.6, startTimeout: 30 },
      READY,
    );
    const inputs = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
    expect(await outcomes(inputs.map((input) => ask(input)))).toEqual(inputs);
  });

  test('does not count start-up against the deadline once told to wait', async () => {
    const { ask } = await openLoop(
      'send({ output: input });',
      { timeout: 0.4, startTimeout: 30 },
      `await sleep(500); ${READY}`,
    );
    expect((await ask('a')).output).toBe('a');
  });

  test('may answer out of order', async () => {
    const { ask } = await openLoop(
      'held.unshift(() => send({ output: input })); if (held.length === 3) for (const answer of held) answer();',
      { concurrency: 3 },
      'const held = [];',
    );
    expect(await outcomes([ask('a'), ask('b'), ask('c')])).toEqual(['a', 'b', 'c']);
  });

  test('runs as many processes as it is allowed', async () => {
    const { ask } = await openLoop('await sleep(20); send({ output: process.pid });', { processes: 2 });
    expect(new Set(await outcomes([1, 2, 3, 4, 5].map((input) => ask(input)))).size).toBe(2);
  });

  test('may print anything around its answers', async () => {
    const { ask, printed } = await openLoop(`console.log(line);
      console.log('{"id": 0, "output": "wrong"}\\n{"output": "wrong"}\\nnull\\n{broken');
      console.log(JSON.stringify({ event: 'received', request: id }));
      write('step {1} {"of": 2}...');
      send({ output: input });
      send({ output: 'twice' });`);
    expect(await outcomes([ask('a'), ask('b')])).toEqual(['a', 'b']);
    expect(printed()).toContain('{broken\n');
    expect(printed()).toContain('step {1} {"of": 2}...');
  });

  test('says what is wrong with an answer', async () => {
    const { ask } = await openLoop(
      `if (input === 'nan') console.log('{"id": "' + id + '", "output": NaN}'); else send(input);`,
    );
    await expect(ask({ reply: 'hi' })).rejects.toThrow('no "output" or "error". It has: id, reply.');
    await expect(ask({ error: 'no such patient' })).rejects.toThrow('no such patient');
    await expect(ask('nan')).rejects.toThrow('not valid JSON');
    expect(
      await outcomes([ask({ error: 'busy', retryable: true }), ask({ output: 'ok', error: null })]),
    ).toEqual(['UnavailableError', 'ok']);
  });

  test.each([
    ['console.error("Traceback"); process.exit(3);', 1, /code 3\.\nTraceback/],
    ['process.exit(3);', 3, /code 3/],
    ['await sleep(1e6);', 3, /No answer within 0.7 s/],
    [`write('x'.repeat(17e6)); await sleep(1e6);`, 1, /more than 16,000,000 characters/],
  ])('is restarted after %s (%i at once)', async (fault, concurrency, message) => {
    const timeout = message.source.includes('within') ? 0.7 : 60;
    const body = `if (input === 'bad') { ${fault} } send({ output: input });`;
    const { ask } = await openLoop(body, { concurrency, timeout, startTimeout: 30 }, READY);
    const [a, bad, b, c] = await Promise.allSettled(['a', 'bad', 'b', 'c'].map((input) => ask(input)));
    expect([a, b, c].map(({ value }) => value?.output)).toEqual(['a', 'b', 'c']);
    expect(bad.reason.message).toMatch(message);
  });

  test('may answer one request and exit', async () => {
    const { ask } = await openLoop('send({ output: input }); process.exit();');
    expect(await outcomes([ask('a'), ask('b'), ask('c')])).toEqual(['a', 'b', 'c']);
  });

  test('is refused if the program is missing', async () => {
    await expect(open({ command: ['./no-such-program'] })).rejects.toThrow(
      /targets\.app: The program "\.\/no-such-program"/,
    );
  });

  test('tells a program that cannot start from one that the first case kills', async () => {
    const broken = await openLoop('', {}, 'throw new Error("No module named torch");');
    const calls = [broken.ask('a'), broken.ask('b')];
    expect(await outcomes(calls)).toEqual(['UsageError', 'UsageError']);
    await expect(calls[0]).rejects.toThrow('No module named torch');
    const fragile = await openLoop(`if (input === 'bad') process.exit(1); send({ output: input });`);
    expect(await outcomes([fragile.ask('bad'), fragile.ask('a')])).toEqual(['Error', 'a']);
  });

  test('may finish its work when closed, and leaves no process behind', async () => {
    const { ask, target, printed } = await openLoop(
      `const child = spawn('sleep', ['600'], { stdio: 'inherit' }); child.unref(); send({ output: child.pid });`,
      {},
      `process.on('exit', () => console.log('flushed'));`,
    );
    const { output: grandchild } = await ask('a');
    expect(isRunning(grandchild)).toBe(true);
    await target.close();
    expect(printed()).toBe('flushed\n');
    await until(() => !isRunning(grandchild));
  });
});

test('lines are the same however the stream is cut', () => {
  const chunks = fc.array(fc.string({ unit: fc.constantFrom('a', '\n', '{') }));
  fc.assert(
    fc.property(chunks, (parts) => {
      const lines = [];
      parts.forEach(splitLines((line) => lines.push(line)));
      expect(lines).toEqual(parts.join('').split('\n').slice(0, -1));
    }),
    { seed: 7 },
  );
});
