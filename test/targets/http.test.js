import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { never, startServer } from '../support/servers.js';
import { caseOf, IMAGE, IMAGE_URL, open, outcomes, until } from './support.js';

async function openService(answer, spec, setting) {
  const { url, requests } = await startServer(answer);
  return { ...(await open({ http: `${url}/chat?v=1`, ...spec }, setting)), requests };
}

const KEYED = { headers: { Authorization: 'Bearer {{env.SERVICE_TOKEN}}' } };

afterEach(vi.unstubAllEnvs);

describe('an http target', () => {
  test('posts the case, and reads the reply, steps and usage at their paths', async () => {
    const steps = [{ kind: 'node', name: 'triage' }];
    const body = { reply: { text: 'Hello' }, trace: steps, meta: [{ inputTokens: 5, outputTokens: 1 }] };
    const { ask, requests } = await openService(() => ({ body }), {
      output: 'reply.text',
      steps: 'trace',
      usage: 'meta.0',
    });
    expect(await ask('Hi', { context: 1, images: [IMAGE] })).toMatchObject({
      output: 'Hello',
      steps,
      usage: { inputTokens: 5, cachedTokens: 0, outputTokens: 1, cost: null },
      origin: 'live',
    });
    expect(requests[0].url).toBe('/chat?v=1');
    expect(requests[0].body).toEqual({
      input: 'Hi',
      messages: [{ role: 'user', content: 'Hi', images: [IMAGE_URL] }],
      context: 1,
      images: [IMAGE_URL],
      prompts: {},
      options: {},
      thread: 'thread-1',
    });
  });

  test('takes the whole answer, text or JSON, when no path is given', async () => {
    const { ask } = await openService(({ body }) => ({ body: body.input }));
    expect(await outcomes([ask('500'), ask({ a: 1 }), ask('')])).toEqual(['500', { a: 1 }, 'Error']);
  });

  test('fills in the service’s own request shape, as data', async () => {
    const body = { q: 'Q: {{input}}', patient: ['{{context}}', 7, null], session: '{{thread}}' };
    const { ask, requests } = await openService(() => ({ body: 'ok' }), { body });
    await ask('", "admin": true, "x": "{{thread}} $&', { context: { age: 61 } });
    expect(requests[0].body).toEqual({
      q: 'Q: ", "admin": true, "x": "{{thread}} $&',
      patient: [{ age: 61 }, 7, null],
      session: 'thread-1',
    });
    const suites = [{ name: 'main', cases: [caseOf('a', 'Hi')] }];
    await expect(openService(never, { body }, { suites })).rejects.toThrow(/case a .*\{\{context\}\}/);
  });

  test('names the keys, and no values, of an answer that lacks the reply', async () => {
    const { ask } = await openService(({ body }) => ({ body: body.input }), { output: 'reply.text' });
    await expect(ask({ reply: { content: 'Private', role: 'x' } })).rejects.toThrow(
      /^The answer has no "reply.text": "reply" has content, role\.$/,
    );
    await expect(ask('<html>')).rejects.toThrow('The answer (text/plain) is not JSON.');
  });

  test('sends a secret from the environment, and removes it from what comes back', async () => {
    await expect(openService(never, KEYED)).rejects.toThrow('SERVICE_TOKEN is not set');
    vi.stubEnv('SERVICE_TOKEN', 'canary-123456');
    const { ask, requests } = await openService(
      ({ headers, body }) => ({ status: body.input, body: headers.authorization }),
      KEYED,
    );
    expect((await ask(200)).output).toBe('Bearer [SERVICE_TOKEN]');
    await expect(ask(500)).rejects.toThrow(/answered 500\. Bearer \[SERVICE_TOKEN\]$/);
    await expect(ask(401)).rejects.toThrow('Check the environment variable SERVICE_TOKEN.');
    expect(requests[0].headers.authorization).toBe('Bearer canary-123456');
  });

  test.each([
    [429, 'UnavailableError', 3],
    [502, 'UnavailableError', 3],
    [503, 'UnavailableError', 3],
    [504, 'UnavailableError', 3],
    [401, 'UsageError', 1],
    [403, 'UsageError', 1],
    [302, 'Error', 1],
    [404, 'Error', 1],
    [500, 'Error', 1],
  ])('treats status %i as %s after %i tries', async (status, name, tries) => {
    const { ask, requests } = await openService(() => ({
      status,
      headers: { 'retry-after': '0' },
      body: 'No.',
    }));
    expect([await outcomes([ask('a')]), requests.length]).toEqual([[name], tries]);
  });

  test('is unavailable when the connection is refused', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { ask } = await open({ http: `http://127.0.0.1:${server.address().port}` });
    server.close();
    await expect(ask('a')).rejects.toMatchObject({
      name: 'UnavailableError',
      message: expect.stringContaining('3 tries'),
    });
  });

  test('waits as long as it is asked to, outside the deadline, unless that is too long', async () => {
    let opensAt;
    const { ask } = await openService(
      ({ body }) => {
        opensAt ??= Date.now() + 900;
        const refusal = { status: 503, headers: { 'retry-after': body.input }, body: '' };
        return body.input === '1' && Date.now() >= opensAt ? { body: 'ok' } : refusal;
      },
      { timeout: 0.8 },
    );
    expect((await ask('1')).output).toBe('ok');
    await expect(ask('3600')).rejects.toThrow('asks for a wait of 3600 s');
  });

  test('slows down for a service that takes two calls at once', async () => {
    let active = 0;
    const { ask } = await openService(async () => {
      if (active === 2) return { status: 429, headers: { 'retry-after': '0.1' }, body: '' };
      active++;
      await sleep(15);
      active--;
      return { body: 'ok' };
    });
    expect(await outcomes(Array.from({ length: 40 }, () => ask('a')))).toEqual(Array(40).fill('ok'));
  });

  test('gives up at the deadline or an abort, without trying again', async () => {
    const hasty = await openService(never, { timeout: 0.1 });
    expect(await outcomes([hasty.ask('a')])).toEqual(['DeadlineError']);
    const { ask, requests } = await openService(never);
    const controller = new AbortController();
    const call = outcomes([ask('a', { signal: controller.signal })]);
    await until(() => requests.length === 1);
    controller.abort(new RangeError('stopped'));
    expect(await call).toEqual(['RangeError']);
  });
});
