import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { IMAGE, IMAGE_URL, isRunning, open, outcomes, until } from './support.js';

const openModule = (source, spec, setting) =>
  open({ module: 'app.mjs', ...spec }, { ...setting, files: { 'app.mjs': source, ...setting?.files } });

describe('a module target', () => {
  test('is given the case, prompts and options, in its own folder and process', async () => {
    const { ask, printed } = await openModule(
      `import { readFileSync } from 'node:fs';
       export default ({ signal, report, ...sent }) => {
         console.log('thinking');
         return { sent, note: readFileSync('note.txt', 'utf8'), pid: process.pid };
       };`,
      { options: { tone: 'warm' } },
      { prompts: { system: 'Be kind.' }, files: { 'note.txt': 'mine' } },
    );
    const { output, origin } = await ask({ drug: 'é😀' }, { context: { age: 61 }, images: [IMAGE] });
    expect(output.sent).toEqual({
      input: { drug: 'é😀' },
      messages: [{ role: 'user', content: '{"drug":"é😀"}', images: [IMAGE_URL] }],
      context: { age: 61 },
      images: [IMAGE_URL],
      prompts: { system: 'Be kind.' },
      options: { tone: 'warm' },
      thread: 'thread-1',
    });
    expect([origin, output.note]).toEqual(['live', 'mine']);
    expect(output.pid).not.toBe(process.pid);
    await until(() => printed() === 'thinking\n');
  });

  test('may be TypeScript', async () => {
    const files = { 'app.ts': 'export const reply = ({ input }: { input: string }) => input.toUpperCase();' };
    const { ask } = await open({ module: './app.ts#reply' }, { files });
    expect((await ask('hi')).output).toBe('HI');
  });

  test.each([
    ['other.mjs', '', /other\.mjs: There is no such file/],
    ['app.mjs#replay', 'export const reply = () => 1;', /exports no "replay".*"reply"/],
    ['app.mjs', 'export default 5;', /not a function/],
    ['app.mjs', 'throw new Error("no database");', /failed to load: no database/],
    ['app.mjs', 'console.error("bad setting"); process.exit(4);', /code 4\.\nbad setting/],
  ])('is refused before any call: %s, %s', async (module, source, message) => {
    await expect(openModule(source, { module })).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
  });

  test('is refused if it never finishes loading', async () => {
    await expect(openModule('for (;;);', { startTimeout: 0.2 })).rejects.toThrow(/not ready within 0.2 s/);
  });

  test('adds up what it reports, and a report that makes no sense is a crash', async () => {
    const { ask } = await openModule(
      'export default ({ input, report }) => { input.forEach(report); return "ok"; };',
    );
    const tool = { kind: 'tool', name: 'lookup', arguments: { q: 1 }, result: [2] };
    const usage = { inputTokens: 10, cachedTokens: 4, outputTokens: 2, cost: 0.25 };
    expect(
      await ask([
        { steps: [{ kind: 'node', name: 'triage' }], usage },
        { steps: [tool], usage },
      ]),
    ).toMatchObject({
      steps: [{ kind: 'node', name: 'triage' }, tool],
      usage: { inputTokens: 20, cachedTokens: 8, outputTokens: 4, cost: 0.5 },
    });
    expect((await ask([{ usage }, { usage: { inputTokens: 1, outputTokens: 1 } }])).usage.cost).toBeNull();
    expect((await ask([])).usage).toBeUndefined();
    await expect(ask([{ steps: [{ name: 'triage' }] }])).rejects.toThrow(/step 1 needs/);
    for (const wrong of [{ cost: -1 }, { cachedTokens: 11 }, { inputTokens: '10' }]) {
      await expect(ask([{ usage: { ...usage, ...wrong } }])).rejects.toThrow(/reported usage/);
    }
  });

  test('crashes when its reply is empty, too long or not data', async () => {
    const { ask } = await openModule(`const loop = {}; loop.self = loop;
      const replies = { undefined, null: null, blank: ' \\n', long: 'x'.repeat(1_000_001), loop, zero: 0, no: false,
        response: new Response('hi'), stream: (async function* () {})() };
      export default ({ input }) => replies[input];`);
    for (const empty of ['undefined', 'null', 'blank']) await expect(ask(empty)).rejects.toThrow(/empty/);
    await expect(ask('long')).rejects.toThrow(/longer than 1,000,000/);
    await expect(ask('loop')).rejects.toThrow(/circular/);
    await expect(ask('response')).rejects.toThrow(/Response.*text or JSON/);
    await expect(ask('stream')).rejects.toThrow(/AsyncGenerator/);
    expect(await outcomes([ask('zero'), ask('no')])).toEqual([0, false]);
  });

  test('is retried twice, and only for an error marked retryable', async () => {
    const { ask } = await openModule(`const calls = {};
      export default ({ input: { key, mark, failures } }) => {
        if (!key) return calls;
        calls[key] = (calls[key] ?? 0) + 1;
        if (calls[key] <= failures) throw Object.assign(new Error('busy'), { [mark]: true });
        return 'ok';
      };`);
    const calls = [
      ask({ key: 'recovers', mark: 'retryable', failures: 2 }),
      ask({ key: 'down', mark: 'isRetryable', failures: 9 }),
      ask({ key: 'broken', mark: 'other', failures: 1 }),
    ];
    expect(await outcomes(calls)).toEqual(['ok', 'UnavailableError', 'Error']);
    expect((await ask({})).output).toEqual({ recovers: 3, down: 3, broken: 1 });
  });

  test('cannot put a key into a stored error', async () => {
    vi.stubEnv('SERVICE_API_KEY', 'canary-123456');
    onTestFinished(vi.unstubAllEnvs);
    const { ask } = await openModule(
      'export default () => { throw Error("Bad " + process.env.SERVICE_API_KEY); };',
    );
    await expect(ask('a')).rejects.toThrow('Bad [SERVICE_API_KEY]');
  });
});

describe('a module that misbehaves', () => {
  const source = `import { existsSync, writeFileSync } from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    let aborts = 0;
    export default async ({ input, signal }) => {
      signal.addEventListener('abort', () => aborts++);
      if (input === 'state') return { aborts, pid: process.pid };
      if (input === 'exit') process.exit(0);
      if (input === 'throw') setTimeout(() => { throw new Error('stray'); });
      if (input === 'spin') { console.log('spinning'); for (;;); }
      if (input === 'once' && !existsSync('died')) { writeFileSync('died', ''); process.exit(1); }
      if (input === 'work') { for (const end = Date.now() + 100; Date.now() < end; ); return input; }
      await sleep(input === 'hang' ? 1e6 : 30);
      return input;
    };`;

  test.each([
    ['exit', 'Error'],
    ['throw', 'Error'],
    ['spin', 'DeadlineError'],
  ])('fails only the request at fault: %s', async (fault, name) => {
    const { ask } = await openModule(source, { timeout: 0.5 });
    expect(await outcomes(['a', 'b', fault, 'c'].map((input) => ask(input)))).toEqual(['a', 'b', name, 'c']);
    expect((await ask('after')).output).toBe('after');
  });

  test('leaves an error, not a crash or a clean run, when no request makes it die again', async () => {
    const { ask } = await openModule(source);
    expect(await outcomes([ask('a'), ask('once'), ask('b')])).toEqual(['a', 'once', 'UnavailableError']);
  });

  test('keeps its process when one call merely waits too long, and that call is told', async () => {
    const { ask } = await openModule(source, { timeout: 0.5 });
    const { pid } = (await ask('state')).output;
    expect(await outcomes([ask('hang'), ask('a')])).toEqual(['DeadlineError', 'a']);
    expect((await ask('state')).output).toEqual({ aborts: 1, pid });
  });

  test('is not charged for the time that other calls held its thread', async () => {
    const { ask } = await openModule(source, { timeout: 0.6 });
    expect(await outcomes(Array.from({ length: 10 }, () => ask('work')))).toEqual(Array(10).fill('work'));
  });

  test('passes an abort on to every call, with its reason', async () => {
    const { ask } = await openModule(source);
    const controller = new AbortController();
    const calls = Array.from({ length: 200 }, () => ask('hang', { signal: controller.signal }));
    await ask('state');
    controller.abort(new RangeError('stopped'));
    expect(new Set(await outcomes([...calls, ask('a', { signal: controller.signal })]))).toEqual(
      new Set(['RangeError']),
    );
    expect((await ask('state')).output.aborts).toBe(200);
  });

  test('is ended by close, even in a busy loop', async () => {
    const { ask, target, printed } = await openModule(source);
    const { pid } = (await ask('state')).output;
    const spinning = outcomes([ask('spin')]);
    await until(() => printed().includes('spinning'));
    expect(isRunning(pid)).toBe(true);
    await target.close();
    expect([await spinning, isRunning(pid)]).toEqual([['Error'], false]);
  });
});
