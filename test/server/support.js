import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Validator } from '@cfworker/json-schema';
import { expect } from 'vitest';
import { routes } from '../../src/server/api/routes.ts';

export const TOKEN = 'a-token-for-tests-1';
export const BEARER = { authorization: `Bearer ${TOKEN}` };

export function addressOf(name, input = {}) {
  const query = new URLSearchParams(input);
  const path = routes[name].path.replace(/\{(\w+)\}/g, (_, key) => {
    query.delete(key);
    return encodeURIComponent(input[key] ?? 'any');
  });
  return `${path}?${query}`;
}

/** Starts the real `countersign serve` in a project. */
export async function startApp(project, { args = ['--port', '0'], env = { COUNTERSIGN_TOKEN: TOKEN } } = {}) {
  const command = project.start(['serve', '--json', ...args], env);
  await once(command.child.stdout, 'data');
  const link = new URL(JSON.parse(command.output.stdout).url);
  let document;

  /** Unlike `fetch`, this sends the path and every header just as given. */
  async function send(path, headers = {}, method = 'GET') {
    const [response] = await once(
      request({ host: link.hostname, port: link.port, path, headers, method }).end(),
      'response',
    );
    const bytes = await buffer(response);
    const body = response.headers['content-type']?.includes('json') ? JSON.parse(bytes) : String(bytes);
    return { status: response.statusCode, headers: response.headers, bytes, body };
  }

  /** Calls a route, and checks its status and that its answer is what the OpenAPI document says. */
  async function call(name, input, expected = 200) {
    const { status, body } = await send(addressOf(name, input), BEARER);
    expect(status, body.error?.message).toBe(expected);
    document ??= (await send(routes.openApi.path, BEARER)).body;
    const { responses } = document.paths[routes[name].path][routes[name].method];
    const { schema } = (responses[status] ?? responses.default).content['application/json'];
    const whole = structuredClone({ ...schema, components: document.components });
    expect(new Validator(whole, '2020-12').validate(body).errors).toEqual([]);
    return body;
  }

  return { ...command, link, send, call };
}
