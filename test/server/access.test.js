import { afterAll, beforeAll, expect, test } from 'vitest';
import { routes } from '../../src/server/api/routes.ts';
import { createProject } from '../support/project.js';
import { addressOf, BEARER, startApp, TOKEN } from './support.js';

const FILES = {
  'countersign.yaml': {
    targets: { logged: { recorded: 'reply' } },
    suites: { main: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
  },
  'cases.csv': 'id,input,reply\na,A private question,A private reply\n',
  'rubric.yaml': { name: 'style', criteria: { short: { check: { maxLength: 50 } } } },
};

const cleanUps = [];
let app;
beforeAll(async () => {
  app = await startApp(createProject(FILES, (cleanUp) => cleanUps.unshift(cleanUp)));
});
afterAll(() => {
  for (const cleanUp of cleanUps) cleanUp();
});

const cookieFrom = ({ headers }) => ({ cookie: headers['set-cookie'][0].split(';')[0] });

test.each(Object.keys(routes))('%s is refused without the token', async (name) => {
  const attempts = [
    [addressOf(name), {}],
    [addressOf(name), { authorization: `Bearer ${TOKEN}x` }],
    [addressOf(name), { authorization: 'Bearer ' }],
    [addressOf(name), { cookie: `countersign_${app.link.port}=${TOKEN}` }],
    [addressOf(name, { token: TOKEN }), {}],
    [addressOf(name).replace('/api', '/%61pi'), {}],
  ];
  for (const [path, headers] of attempts) {
    const { status, body } = await app.send(path, headers, routes[name].method);
    expect([status, body]).toEqual([401, { error: { message: expect.stringContaining('link') } }]);
  }
});

test('the link becomes a cookie, and leaves the address with the rest of a deep link intact', async () => {
  const response = await app.send(`/runs/r1${app.link.search}&by=persona`);
  expect(response.status).toBe(303);
  expect(response.headers.location).toBe(`${app.link.origin}/runs/r1?by=persona`);
  const [cookie] = response.headers['set-cookie'];
  expect(cookie).toMatch(new RegExp(`^countersign_${app.link.port}=.*HttpOnly.*SameSite=Strict`));
  expect(cookie).not.toContain(app.link.searchParams.get('token'));
  expect(cookie).not.toContain(TOKEN);
  expect((await app.send('/api/runs', cookieFrom(response))).status).toBe(200);
  expect(await app.send('/runs/r1', cookieFrom(response))).toMatchObject({
    status: 200,
    body: expect.stringContaining('<html'),
  });
});

test('a wrong link sets no cookie, and no link leads to another site', async () => {
  expect((await app.send('/?token=wrong')).headers).not.toHaveProperty('set-cookie');
  const { headers } = await app.send(`//elsewhere.example/${app.link.search}`);
  expect(new URL(headers.location).origin).toBe(app.link.origin);
});

test('a token of the user’s own is never printed', () => {
  expect(app.output.stdout + app.output.stderr).not.toContain(TOKEN);
});

test.each([
  { host: 'rebound.example' },
  { host: 'localhost.rebound.example' },
  { origin: 'https://elsewhere.example' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
  { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' },
])('%o is refused even with the token', async (headers) => {
  for (const path of ['/api/runs', '/%61pi/runs']) {
    const response = await app.send(path, { ...BEARER, ...headers });
    expect(response.status).toBe(403);
    expect(response.headers).not.toHaveProperty('access-control-allow-origin');
  }
});

test('its own pages are answered, under either name', async () => {
  const host = `localhost:${app.link.port}`;
  const headers = { ...BEARER, host, origin: `http://${host}`, 'sec-fetch-site': 'same-origin' };
  expect((await app.send('/api/runs', headers)).status).toBe(200);
});

test('a browser is moved to localhost, where passkeys work, before it is signed in', async () => {
  const { status, headers } = await app.send(`/rubrics?token=${TOKEN}`, { 'sec-fetch-dest': 'document' });
  expect([status, headers.location]).toEqual([
    303,
    `http://localhost:${app.link.port}/rubrics?token=${TOKEN}`,
  ]);
  expect(headers['set-cookie']).toBeUndefined();
});

test('a link from another site loads the app, whose own requests then carry the cookie', async () => {
  const { body } = await app.send('/runs/r1', {
    'sec-fetch-site': 'cross-site',
    host: `localhost:${app.link.port}`,
    'sec-fetch-dest': 'document',
  });
  const script = await app.send(/src="(.+?)"/.exec(body)[1]);
  expect(script.status).toBe(200);
  expect(script.headers['content-type']).toContain('javascript');
  expect(script.headers['cache-control']).toBe('no-cache');
  const again = await app.send('/assets/app.js', { 'if-none-match': script.headers.etag });
  expect([again.status, again.body]).toEqual([304, '']);
});

test.each(['/', '/api/runs', '/api/nothing', '/api/runs/none'])(
  '%s allows nothing remote or inline, and is not cached',
  async (path) => {
    const { headers } = await app.send(path, BEARER);
    expect(headers).toMatchObject({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';");
    expect(headers['content-security-policy']).not.toMatch(/unsafe|http|\*/);
  },
);

test.each([
  '/../cli.js',
  '/assets/../../cli.js',
  '/assets/%2e%2e/%2e%2e/cli.js',
  '/..%2fcli.js',
  '/..\\cli.js',
  '/assets/%00.js',
])('%s reads nothing outside the app’s folder', async (path) => {
  const { status, headers } = await app.send(path, BEARER);
  expect(status).toBeLessThan(500);
  expect(headers['content-type']).toMatch(/html|json/);
});

test('mistakes are answered in JSON, with their status', async () => {
  expect((await app.call('run', { run: 'r0' }, 404)).error.message).toContain('no run "r0"');
  expect((await app.call('runs', { limit: 100_000 }, 400)).error.message).toContain('limit');
  expect((await app.call('runs', { tagret: 'x' }, 400)).error.message).toContain('tagret');
  await app.call('image', { hash: 'none' }, 404);
  expect(await app.send('/api/runs', BEARER, 'DELETE')).toMatchObject({ status: 404, body: { error: {} } });
});

test('a busy port is an error where it was asked for, and otherwise another is taken', async () => {
  const project = createProject(FILES);
  const { code, stderr } = await project.cli(['serve', '--port', app.link.port]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Port ${app.link.port} is in use`)]);
  const [first, second] = [await startApp(project, { args: [] }), await startApp(project, { args: [] })];
  expect(first.link.port).not.toBe(second.link.port);
});

test.each(['SIGINT', 'SIGTERM'])(
  'it makes up a token, logs no request, and ends cleanly on %s',
  async (signal) => {
    const own = await startApp(createProject(FILES), { env: {} });
    const headers = { authorization: `Bearer ${own.link.searchParams.get('token')}` };
    expect((await own.send('/api/runs/latest/cases?search=private', headers)).status).toBe(404);
    own.child.kill(signal);
    expect(await own.finished).toEqual({
      code: 0,
      stdout: `${JSON.stringify({ url: own.link, port: Number(new URL(own.link).port), accounts: false })}\n`,
      stderr: '',
    });
  },
);
