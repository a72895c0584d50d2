import { expect, onTestFinished, test, vi } from 'vitest';
import { completion, startModel, startServer } from '../support/servers.js';
import { outcomes } from '../targets/support.js';
import { openGraph } from './support.js';

test('the failures of a real provider client inside a graph are told apart', async () => {
  const model = await startModel(({ prompt }) =>
    prompt === 'fine'
      ? completion('Hello.')
      : { status: Number(prompt), body: { error: { message: 'No.' } } },
  );
  const source = `
    import { ChatOpenAI } from '@langchain/openai';
    import { specialist } from './clinic.mjs';
    const configuration = { baseURL: '${model.spec.baseUrl}' };
    const model = new ChatOpenAI({ model: 'home-made', apiKey: 'none', maxRetries: 0, configuration });
    export default specialist(async ({ messages }) => ({ messages: [await model.invoke(messages)] }));`;
  const { start } = await openGraph({ langgraph: './coach.mjs' }, { files: { 'coach.mjs': source } });
  expect((await start()('fine')).usage).toEqual({
    inputTokens: 100,
    cachedTokens: 0,
    outputTokens: 20,
    cost: null,
  });
  expect(await outcomes(['429', '500', '400', '401'].map((status) => start()(status)))).toEqual([
    'UnavailableError',
    'UnavailableError',
    'Error',
    'UsageError',
  ]);
});

const events = (...sent) => ({
  body: [['metadata', {}], ...sent]
    .map(([name, data]) => `event: ${name}\r\ndata: ${JSON.stringify(data)}\r\n\r\n`)
    .join(''),
});
const replied = (content) => ['values', { messages: [{ type: 'ai', id: content, content }] }];
const ENDED = ['events', { event: 'on_chain_end', metadata: {} }];

async function behind(answer, spec) {
  const server = await startServer((request) => (request.body ? answer(request) : { status: 404, body: '' }));
  const { start } = await openGraph({ langgraph: `${server.url}/api/`, assistant: 'coach', ...spec });
  return { server, say: start() };
}

test.each([
  ['a stream that ends after a draft', events(replied('Draft.')), 'UnavailableError'],
  ['a page that is no stream', { body: '<html>' }, 'UnavailableError'],
  ['a fault of the server', { status: 500, body: 'Oops' }, 'UnavailableError'],
  ['an error after a draft', events(replied('Draft.'), ['error', { error: 'KeyError' }]), 'Error'],
  [
    'a provider’s status in an error',
    events(['error', { error: 'Error', message: '503 Busy' }]),
    'UnavailableError',
  ],
  ['a refused key', { status: 403, body: '' }, 'UsageError'],
])('%s is no reply', async (_, answer, name) => {
  const { say } = await behind(() => answer);
  expect(await outcomes([say('hello')])).toEqual([name]);
});

test('a conversation does not go on once the server has lost its thread', async () => {
  const { say } = await behind(() => events(replied('Hello.'), ENDED));
  await say('one');
  expect(await outcomes([say('two')])).toEqual(['UnavailableError']);
});

test('a server is sent its key, which is hidden when it comes back', async () => {
  vi.stubEnv('GRAPH_PASS', 'canary-123456');
  onTestFinished(vi.unstubAllEnvs);
  const { say, server } = await behind(({ headers }) => events(replied(headers['x-api-key']), ENDED), {
    headers: { 'x-api-key': '{{env.GRAPH_PASS}}' },
  });
  expect((await say('hello')).output).toBe('[GRAPH_PASS]');
  expect(server.requests[0].url).toMatch(/^\/api\/threads\/[\w-]+\/runs\/stream$/);
});
