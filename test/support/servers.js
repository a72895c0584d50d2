import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A loopback server that lasts for one test. `answer({ url, headers, body }, index)` returns
 * `{ status?, headers?, body }`, where a body that is not text is sent as JSON.
 */
export async function startServer(answer, atEnd = onTestFinished) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const request = { url: incoming.url, headers: incoming.headers, body: raw && JSON.parse(raw) };
    const { status = 200, headers, body } = await answer(request, requests.push(request) - 1);
    const isText = typeof body === 'string';
    response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers });
    response.end(isText ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/**
 * A scripted OpenAI-compatible model; put its `spec` under `models`. `script({ prompt, body, headers }, index)`
 * returns the reply's text, or a whole response as for `startServer`.
 */
export async function startModel(script, atEnd = onTestFinished) {
  const server = await startServer(async (request, index) => {
    const texts = request.body.messages.map(({ content }) =>
      typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n'),
    );
    const reply = await script({ ...request, prompt: texts.join('\n') }, index);
    return typeof reply === 'string' ? completion(reply) : reply;
  }, atEnd);
  return {
    ...server,
    spec: { provider: 'openai-compatible', model: 'scripted', baseUrl: `${server.url}/v1` },
  };
}

export function completion(
  content,
  { finish = 'stop', usage = { prompt_tokens: 100, completion_tokens: 20 } } = {},
) {
  return {
    body: { choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: finish }], usage },
  };
}

export const judged = (verdict, critique = 'Scripted critique.') => JSON.stringify({ critique, verdict });
export const never = () => new Promise(() => {});
