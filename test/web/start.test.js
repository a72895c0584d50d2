import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { describeWithBrowser, launchWithProfile } from '../support/browser.js';
import { createProject } from '../support/project.js';
import { eventually, see, serve } from './support.js';

describeWithBrowser('starting the web app', () => {
  const cleanUps = [];
  let browser, link;

  beforeAll(async () => {
    const project = createProject(
      {
        'countersign.yaml': {
          targets: { logged: { recorded: 'said' } },
          suites: { all: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
        },
        'cases.csv': 'id,input,said\nfirst,Ready?,yes',
        'rubric.yaml': { name: 'plain', criteria: { agrees: { check: { equals: 'yes' } } } },
      },
      (cleanUp) => cleanUps.unshift(cleanUp),
    );
    for (const name of ['before', 'after']) await project.cli(['run', '--name', name]);
    [browser, link] = await Promise.all([launchWithProfile(), serve(project)]);
  });
  afterAll(async () => {
    await browser?.close();
    for (const cleanUp of cleanUps) cleanUp();
  });

  test('a new tab runs the code that an earlier one compiled', async () => {
    async function visit() {
      const page = await browser.newPage();
      await browser.browser().startTracing(page, { categories: ['v8'] });
      await page.goto(link('/'));
      await see(page.locator('main'), /before/);
      const { traceEvents } = JSON.parse(await browser.browser().stopTracing());
      await page.close();
      return traceEvents.some(
        ({ args: { data } = {} }) => data?.url?.endsWith('/app.js') && data.consumedCacheSize > 0,
      );
    }
    await eventually(visit).toBe(true);
  });

  test.each([
    ['/', '/assets/app.js', ['/api/me', '/api/project'], /before/],
    ['/compare?columns=before,after', '/api/comparison', ['/api/comparison/cases'], /Ready\?/],
    [
      '/production',
      '/api/production/activity',
      ['/api/production/criteria', '/api/production/tags', '/api/ingestion'],
      /v1\/traces|OTEL/,
    ],
  ])('%s does not wait for %s to ask for %j', async (path, slow, others, shows) => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const asked = [];
    page.on('request', (request) => asked.push(new URL(request.url()).pathname));
    const timesAsked = () => others.map((other) => asked.filter((each) => each === other).length);
    const held = [];
    await page.route(
      ({ pathname }) => pathname === slow,
      (route) => held.push(route),
    );
    const once = others.map(() => 1);

    await page.goto(link(path), { waitUntil: 'commit' });
    await eventually(() => [held.length, timesAsked()]).toEqual([1, once]);
    await held[0].continue();
    await see(page.locator('main'), shows);
    expect(timesAsked()).toEqual(once);
  });
});
