import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createHttpClient, retryAfterMs } from '../../src/models/http-client.ts';
import { startServer } from '../support/servers.js';
import { useEnvironment } from './support.js';

function openClient() {
  const client = createHttpClient();
  onTestFinished(() => client.close());
  return (url) =>
    client.send({
      url: new URL(url),
      headers: {},
      body: '{}',
      timeout: 30,
      signal: new AbortController().signal,
    });
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The same server, by an address that is not exempt from the proxy. */
const unexempt = (url) => url.replace('127.0.0.1', '[::ffff:7f00:1]');

/** Tunnels every request to the server at `url`, whatever host was asked for. */
async function startProxy(url) {
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => {})
      .pipe(connect(new URL(url).port, '127.0.0.1').on('error', () => {}))
      .pipe(socket);
  });
  return { url: await listen(proxy), tunnels };
}

test('reuses connections, and leaves the global dispatcher alone', async () => {
  const globals = Reflect.ownKeys(globalThis);
  let connections = 0;
  const url = await listen(
    createServer((_, response) => response.end('é')).on('connection', () => connections++),
  );
  const post = openClient();
  for (let call = 0; call < 20; call++) expect((await post(url)).body.toString()).toBe('é');
  expect(connections).toBeLessThanOrEqual(2);
  expect(Reflect.ownKeys(globalThis)).toEqual(globals);
});

test('follows no redirect', async () => {
  const { url, requests } = await startServer(() => ({ status: 307, headers: { Location: '/b' }, body: '' }));
  expect(await openClient()(`${url}/a?x=1`)).toMatchObject({ status: 307, headers: { location: '/b' } });
  expect(requests.map((request) => request.url)).toEqual(['/a?x=1']);
});

test('refuses a response past the size limit', async () => {
  const { url } = await startServer(() => ({ body: 'x'.repeat(2 ** 25 + 1) }));
  await expect(openClient()(url)).rejects.toThrow('over the limit of 32 MiB');
});

test('a dropped connection is unavailability', async () => {
  const url = await listen(createServer((request) => request.socket.destroy()));
  await expect(openClient()(url)).rejects.toMatchObject({ name: 'UnavailableError' });
});

test('uses the proxy for other hosts, and never for this machine', async () => {
  const server = await startServer(() => ({ body: 'Hi' }));
  const proxy = await startProxy(server.url);
  useEnvironment({ HTTP_PROXY: proxy.url });
  const post = openClient();
  expect((await post(server.url)).status).toBe(200);
  expect((await post('http://models.test/')).status).toBe(200);
  expect(proxy.tunnels).toEqual(['models.test:80']);
});

test('tunnels HTTPS through HTTPS_PROXY', async () => {
  const proxy = await startProxy((await startServer(() => ({ body: 'Hi' }))).url);
  useEnvironment({ HTTPS_PROXY: proxy.url });
  // The far end speaks no TLS.
  await expect(openClient()('https://models.test/')).rejects.toMatchObject({ name: 'UnavailableError' });
  expect(proxy.tunnels).toEqual(['models.test:443']);
});

test('a malformed proxy is named, and not bypassed', async () => {
  const { url, requests } = await startServer(() => ({ body: 'Hi' }));
  useEnvironment({ HTTP_PROXY: 'me:secret@proxy.test:3128' });
  await expect(openClient()(unexempt(url))).rejects.toThrow(/^HTTP_PROXY is not the address of a proxy/);
  expect(requests).toEqual([]);
});

test('honours NO_PROXY', async () => {
  const server = await startServer(() => ({ body: 'Hi' }));
  const proxy = await startProxy(server.url);
  const url = unexempt(server.url);
  useEnvironment({ HTTP_PROXY: proxy.url, NO_PROXY: new URL(url).host });
  await openClient()(url).catch(() => 'This machine has no IPv6.');
  expect(proxy.tunnels).toEqual([]);
  useEnvironment({ HTTP_PROXY: proxy.url });
  await openClient()(url);
  expect(proxy.tunnels).toHaveLength(1);
});

test.each([
  [{}, undefined],
  [{ 'retry-after': '2' }, 2000],
  [{ 'retry-after': '0' }, 0],
  [{ 'retry-after': '2', 'retry-after-ms': '1500' }, 1500],
  [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, 0],
  [{ 'retry-after': 'soon' }, undefined],
])('reads %j as a wait of %s ms', (headers, ms) => {
  expect(retryAfterMs(headers)).toBe(ms);
});
