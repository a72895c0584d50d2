import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/open-store.ts';
import {
  accessibilityFaults,
  addAuthenticator,
  describeWithBrowser,
  launchBrowser,
  openPage,
} from '../support/browser.js';
import { createProject } from '../support/project.js';
import { eventually, region, see } from '../web/support.js';
import { addPerson, startServe } from './support.js';

const CONFIG = {
  targets: { logged: { recorded: 'reply' } },
  suites: { main: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
};
const FILES = {
  'cases.csv': 'id,input,reply\na,A question,A reply\n',
  'rubric.yaml': {
    name: 'style',
    signoff: 'clinician',
    criteria: { short: { check: { maxLength: 50 }, floor: 0.9 } },
  },
};
const CLIENT_SECRET = 'a-client-secret-for-tests';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const sections = (page) => eventually(() => page.locator('nav a').allTextContents());
const firstInvitation = async (project) =>
  `/join${new URL((await project.json(['people', 'invite', 'Admin', '--role', 'admin'])).link).hash}`;

async function signOut(page, name) {
  await press(page, name);
  // A request that is refused meanwhile shows the heading early, and the load would then cut off the next step.
  await Promise.all([page.waitForEvent('load'), press(page, 'Sign out')]);
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
}

/** A real OpenID provider, with a login page that loads nothing from elsewhere. `serve` starts it for one client. */
async function startProvider() {
  const http = createServer();
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${http.address().port}`;
  function serve(callback) {
    const provider = new Provider(issuer, {
      clients: [{ client_id: 'countersign', client_secret: CLIENT_SECRET, redirect_uris: [callback] }],
      ttl: { Interaction: 600, Grant: 600, Session: 600, AccessToken: 600, IdToken: 600 },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      claims: { openid: ['sub'], email: ['email'] },
      conformIdTokenClaims: false,
      // Everyone claims one address, which must not make them one person.
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, email: 'admin@example.org' }) }),
    });
    const answer = provider.callback();
    http.on('request', async (request, response) => {
      if (!request.url.startsWith('/interaction/')) return answer(request, response);
      const accountId = new URL(request.url, issuer).searchParams.get('account');
      if (!accountId)
        return response.setHeader('content-type', 'text/html').end('<form><input name="account"></form>');
      const grant = new provider.Grant({ accountId, clientId: 'countersign' });
      grant.addOIDCScope('openid email');
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
  }
  return { issuer, serve };
}

describeWithBrowser('signing in', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test('the log names the secret that a provider wants', async () => {
    const { issuer, serve } = await startProvider();
    const accounts = { oidc: { issuer, clientId: 'countersign' } };
    const project = createProject({ ...FILES, 'countersign.yaml': { ...CONFIG, accounts } });
    const invitation = await firstInvitation(project);
    const server = await startServe(project);
    serve(new URL('/auth/callback', server.url).href);
    const page = await openPage(browser, new URL(invitation, server.url).href, {
      elsewhere: issuer,
      refusals: true,
    });
    await page.getByRole('button', { name: 'Join with' }).click();
    await page.locator('[name=account]').fill('admin');
    await page.keyboard.press('Enter');
    await eventually(() => server.output.stderr).toMatch(/invalid_client.*COUNTERSIGN_OIDC_SECRET/);
  });

  test('through an OpenID provider, whose accounts have no role until they are invited', async () => {
    const { issuer, serve } = await startProvider();
    const accounts = { oidc: { issuer, clientId: 'countersign' } };
    const project = createProject({ ...FILES, 'countersign.yaml': { ...CONFIG, accounts } });
    const invitation = await firstInvitation(project);
    const server = await startServe(project, { env: { COUNTERSIGN_OIDC_SECRET: CLIENT_SECRET } });
    const at = (path) => new URL(path, server.url).href;
    serve(at('/auth/callback'));
    const page = await openPage(browser, at(invitation), { refusals: true, elsewhere: issuer });
    const requests = [];
    page.on('request', (request) => requests.push(new URL(request.url())));
    async function logIn(account, button = 'Sign in with your organisation') {
      await page.context().clearCookies({ domain: '127.0.0.1' });
      await press(page, button);
      await page.locator('[name=account]').fill(account);
      await page.keyboard.press('Enter');
    }

    await logIn('subject-1', 'Join with your organisation’s account');
    await page.getByRole('link', { name: 'People' }).click();
    await see(page.getByRole('article', { name: 'Admin' }), 'admin@example.org at 127.0.0.1');
    expect(Object.fromEntries(requests.find(({ origin }) => origin === issuer).searchParams)).toMatchObject({
      code_challenge_method: 'S256',
      state: expect.any(String),
      nonce: expect.any(String),
    });
    await signOut(page, 'Admin');

    await page.goto(requests.find(({ pathname }) => pathname === '/auth/callback').href);
    await see(page.getByRole('alert'), 'took too long, or began in another browser');
    await logIn('subject-2');
    await see(page.getByRole('alert'), 'You have no account here');
    await sections(page).toEqual([]);

    await page.goto(at('/audit?action=sign-in'));
    await logIn('subject-1');
    await see(page.locator('main'), 'Admin signed in');
    expect(page.url()).toBe(at('/audit?action=sign-in'));

    // An answer to another sign-in than the one that this browser began.
    const begun = await server.send('POST', '/auth/oidc', {}, { next: '/' });
    const cookie = begun.headers['set-cookie'][0].split(';')[0];
    const mixed = await server.send('GET', `/auth/callback?code=any&state=other&iss=${issuer}`, { cookie });
    expect(mixed.headers.location).toBe(at('/sign-in?problem=provider'));
    await eventually(() => server.output.stderr).toMatch(/state/);
    expect(server.output.stderr).not.toContain(CLIENT_SECRET);
    expect((await server.send('POST', '/auth/passkey/challenge', {}, {})).status).toBe(404);
  });

  test('by invitation and passkey, after which a clinician signs under their own name alone', async () => {
    const project = createProject({ ...FILES, 'countersign.yaml': CONFIG });
    const invitation = await firstInvitation(project);
    const server = await startServe(project);
    const at = (path) => new URL(path, server.url).href;
    async function join(link) {
      const page = await openPage(browser, link, { refusals: true });
      await addAuthenticator(page);
      await press(page, 'Make my passkey');
      return page;
    }

    const admin = await join(at(invitation));
    await admin.getByRole('link', { name: 'People' }).click();
    const form = region(admin, 'Invite someone');
    await form.getByLabel('Full name').fill('Clinical Lead');
    await form.getByLabel(/^clinician/).check();
    await press(form, 'Make an invitation');
    const link = await form.locator('code').textContent();
    await admin.getByLabel('Token name').fill('coach');
    await press(admin, 'Make a token');
    await see(region(admin, 'Tokens').locator('code'), /^countersign_/);
    expect(await accessibilityFaults(admin)).toEqual([]);

    await admin.setViewportSize({ width: 400, height: 800 });
    const fits = (nav) => nav.scrollWidth <= nav.clientWidth && nav.getBoundingClientRect().right <= 400;
    expect(await admin.getByRole('navigation', { name: 'Sections' }).evaluate(fits)).toBe(true);

    const page = await join(link);
    await sections(page).toEqual(expect.arrayContaining(['Runs', 'Review', 'Rubrics']));
    await sections(page).not.toEqual(expect.arrayContaining([expect.stringMatching(/People|Audit/)]));
    await signOut(page, 'Clinical Lead');
    await page.goto(link);
    await see(page.locator('main'), 'This invitation was used');
    await page.goto(at('/rubrics/signers'));
    const answer = page.waitForRequest(at('/auth/passkey'));
    await press(page, 'Sign in with your passkey');
    const used = (await answer).postDataJSON();

    await press(page, 'Make my passkey');
    await press(page, 'Confirm…');
    const signed = page.waitForRequest(at('/api/signing/record'));
    await press(page, 'Sign with my passkey');
    await see(page.locator('main'), 'Clinical Lead is now a signer');
    expect(project.read('countersign.lock')).toContain('Clinical Lead');

    expect((await server.send('POST', '/auth/passkey', {}, used)).status).toBe(403);
    const { challenge } = (await server.send('POST', '/auth/passkey/challenge', {}, {})).body;
    expect((await server.send('POST', '/auth/passkey', {}, { ...used, challenge })).status).toBe(403);

    const store = await openStore(project.directory, 'tester');
    const colleague = server.cookieOf(
      await addPerson(project, store, 'Colleague', 'clinician').finally(store.close),
    );
    const call = async (name, input) => (await server.call(colleague, name, input)).body;
    const { version } = (await call('rubric', { rubric: 'style' })).binding;
    const act = { type: 'signature', signer: 'clinical-lead', rubric: 'style', version };
    for (const { error } of [
      await call('prepareAct', { act }),
      await call('recordAct', (await signed).postDataJSON()),
    ])
      expect(error.message).toContain('cannot sign for Clinical Lead');
    expect((await call('beginEnrolment', { name: 'Clinical Lead', role: 'clinician' })).person.name).toBe(
      'Colleague',
    );

    await admin.reload();
    const entry = admin.getByRole('article', { name: 'Clinical Lead' });
    await press(entry, 'Change');
    await entry.getByLabel(/^clinician/).uncheck();
    await entry.getByLabel(/^reviewer/).check();
    await press(entry, 'Save roles');
    await entry.locator('form').waitFor({ state: 'detached' });
    await page.goto(at('/'));
    await see(page.locator('main'), 'Nothing waits for review');
    await sections(page).toEqual(['Review']);

    await press(entry, 'Change');
    await press(entry, 'Remove');
    await admin.keyboard.press('Enter');
    await see(entry.locator('form'), /Remove$/);
    await press(entry, 'Remove');
    await press(admin.getByRole('dialog', { name: 'Remove Clinical Lead?' }), 'Remove');
    await see(entry, 'Removed');
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  });
});
