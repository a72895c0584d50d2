import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { checkedAddress } from '../../src/server/address.ts';
import { openStore } from '../../src/store/open-store.ts';
import { dialogue } from '../support/conversations.js';
import { createProject } from '../support/project.js';
import { startServer } from '../support/servers.js';
import { addPerson, bearer, startServe } from './support.js';

const PUBLIC = 'https://countersign.example.org';

// These only check options: nothing listens.
test.each([
  [{ host: '0.0.0.0' }, false, 'Without accounts'],
  [{ host: '::', behindProxy: true, publicUrl: PUBLIC }, false, 'Without accounts'],
  [{ behindProxy: true }, false, 'Without accounts'],
  [{ publicUrl: PUBLIC }, false, 'Without accounts'],
  [{ host: '0.0.0.0', publicUrl: PUBLIC }, true, 'unencrypted'],
  [{ host: '0' }, true, 'unencrypted'],
  [{ host: 'localhost.example.org' }, true, 'unencrypted'],
  [{ publicUrl: PUBLIC }, true, 'unencrypted'],
  [{ host: '' }, true, 'empty'],
  [{ host: '0.0.0.0', behindProxy: true }, true, 'https address'],
  [{ behindProxy: true, publicUrl: 'http://countersign.example.org' }, true, 'https address'],
  [{ behindProxy: true, publicUrl: `${PUBLIC}/app` }, true, 'no path'],
  [{ behindProxy: true, publicUrl: 'https://192.0.2.1' }, true, 'not an IP address'],
  [{ behindProxy: true, publicUrl: 'countersign.example.org' }, true, 'Write it as'],
  [{ tlsCert: 'cert.pem' }, true, 'go together'],
  [{ tlsCert: 'package.json', tlsKey: 'package.json' }, true, 'cannot be used'],
])('%o with accounts %s is refused', async (options, accounts, message) => {
  await expect(checkedAddress(options, accounts)).rejects.toThrow(message);
});

test('loopback needs nothing, and a declared proxy is enough beyond it', async () => {
  for (const host of [undefined, 'localhost', '127.0.0.1', '::1'])
    expect(await checkedAddress({ host }, false)).toEqual({ scheme: 'http', isShared: false });
  const options = { host: '0.0.0.0', behindProxy: true, publicUrl: PUBLIC };
  expect(await checkedAddress(options, true)).toMatchObject({ host: '0.0.0.0', isShared: true });
});

test('a team’s server is set up by commands, and answers over TLS to its public URL alone', async () => {
  const hook = await startServer(() => ({ body: {} }));
  const project = createProject({
    'countersign.yaml': {
      monitors: { all: { rubrics: ['rubric.yaml'] } },
      alerts: { channels: { team: { slackEnv: 'HOOK' } } },
    },
    'rubric.yaml': { name: 'style', criteria: { short: { check: { maxLength: 5 }, role: 'critical' } } },
  });
  const certificate = 'req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem';
  execFileSync('openssl', certificate.split(' '), { cwd: project.directory, stdio: 'ignore' });
  const args = ['--tls-cert', 'cert.pem', '--tls-key', 'key.pem'];
  const env = { COUNTERSIGN_PUBLIC_URL: PUBLIC, HOOK: hook.url };
  expect(await project.cli(['serve', '--port', '0', ...args], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('countersign people invite'),
  });
  const { link } = await project.json(['people', 'invite', 'Admin', '--role', 'admin'], env);
  expect(link).toMatch(/^https:\/\/countersign\.example\.org\/join#[\w-]{43}$/);
  const { secret } = await project.json(['token', 'add', 'app', '--scope', 'ingest']);
  const store = await openStore(project.directory, 'tester');
  const { session } = await addPerson(project, store, 'Engineer', 'engineer').finally(store.close);

  const server = await startServe(project, { args, env, ca: project.read('cert.pem') });
  expect(server.url).toBe(`${PUBLIC}/`);
  const untrusting = {
    COUNTERSIGN_SERVER_URL: `https://127.0.0.1:${server.port}`,
    COUNTERSIGN_SERVER_TOKEN: secret,
  };
  expect((await project.cli(['pull'], untrusting)).stderr).toContain('NODE_EXTRA_CA_CERTS');
  const own = {
    host: 'countersign.example.org',
    origin: PUBLIC,
    cookie: `__Host-countersign_session=${session}`,
  };
  const status = async (headers) => (await server.call({ ...own, ...headers }, 'runs')).status;
  expect(await status()).toBe(200);
  expect((await server.call(own, 'me')).body).toEqual({ person: expect.anything(), may: expect.anything() });
  expect(await status({ host: 'other.example.org', 'x-forwarded-host': own.host })).toBe(403);
  expect(await status({ origin: 'http://countersign.example.org' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await status({ cookie: `countersign_session=${session}` })).toBe(401);
  expect((await server.send('GET', '/runs', { host: own.host, 'sec-fetch-dest': 'document' })).status).toBe(
    200,
  );

  const { headers } = await server.send('POST', '/auth/sign-out', own, {});
  expect(headers['set-cookie'][0]).toMatch(
    /^__Host-countersign_session=;.*HttpOnly; Secure; SameSite=Strict/,
  );
  expect(headers['strict-transport-security']).toMatch(/^max-age=/);
  expect(await status()).toBe(401);

  const { body } = await server.call(bearer(secret), 'addConversation', {
    messages: dialogue('Hi', 'Far too long'),
  });
  await expect
    .poll(() => JSON.stringify(hook.requests), { timeout: 30_000 })
    .toContain(`${PUBLIC}/production/conversations/${body.id}`);
});

test('attempts to sign in are limited for each sender that the proxy names', async () => {
  const project = createProject({
    'countersign.yaml': {
      targets: { app: { recorded: 'reply' } },
      suites: { main: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
    },
  });
  const store = await openStore(project.directory, 'tester');
  await addPerson(project, store, 'Admin', 'admin').finally(store.close);
  const server = await startServe(project, { args: ['--behind-proxy', '--public-url', PUBLIC] });
  const post = (path, senders) => server.send('POST', `/auth/${path}`, { 'x-forwarded-for': senders }, {});

  for (let n = 0; n < 300; n++)
    expect((await post('invitation', `claim-${n}, 192.0.2.1:${n}`)).status).toBe(400);
  expect(await post('passkey/challenge', '192.0.2.1')).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.any(String) },
    body: { error: { message: expect.stringContaining('Wait a minute') } },
  });
  expect((await post('sign-out', '192.0.2.1')).status).toBe(200);
  expect((await post('passkey/challenge', 'second')).status).toBe(200);
});
