import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { simulated } from '../simulation/support.js';
import { accessibilityFaults, describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { databaseFor } from '../support/on-postgres.js';
import { CLI, createProject } from '../support/project.js';
import { never, startServer } from '../support/servers.js';
import { createCoachProject, hostileText } from './coach-project.js';
import { caseIds, click, eventually, region, see, serve } from './support.js';

const DOUBLED = 'Take two tonight to catch up';

const greeter = (service, inputs) =>
  createProject({
    'countersign.yaml': {
      targets: { service: { http: service.url } },
      suites: { greetings: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
    },
    'cases.csv': ['input', ...inputs].join('\n'),
    'rubric.yaml': { name: 'manners', criteria: { greets: { check: { contains: 'Hello' }, floor: 0.9 } } },
  });

describeWithBrowser('the web app', () => {
  const cleanUps = [];
  const atEnd = (cleanUp) => cleanUps.unshift(cleanUp);
  let browser, trap, hostile, project, gate, link;

  beforeAll(async () => {
    trap = await startServer(() => ({ body: '' }), atEnd);
    hostile = hostileText(trap.url);
    [browser, project] = await Promise.all([launchBrowser(), createCoachProject(hostile, atEnd)]);
    await project.cli(['run']);
    await project.cli(['run', '--name', 'before']);
    gate = (await project.json(['gate', '--target', 'draft', '--against', 'current'])).run;
    link = await serve(project);
  });
  afterAll(async () => {
    await browser?.close();
    for (const cleanUp of cleanUps) cleanUp();
  });

  const open = (path, options) => openPage(browser, link(path), options);
  const sides = () => `columns=${gate}:baseline,${gate}`;
  const casePath = (suite, id) => `/runs/${gate}/case?${new URLSearchParams({ suite, id })}`;

  async function expectHostileTextInert(page) {
    await page.locator('.chip').filter({ hasText: hostile }).click();
    await see(page.getByRole('heading', { level: 1 }), hostile);
    await see(page.locator('.page-header .details'), hostile);
    expect(await page.locator('.message-card p').allTextContents()).toEqual([hostile, hostile]);
    await see(region(page, 'Verdicts'), `It quotes ${hostile}`);
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
    expect(await page.evaluate(() => window.attacked)).toBeUndefined();
    expect(trap.requests).toEqual([]);
  }

  test('leads from a blocked gate to the offending reply and its judge prompt in three clicks', async () => {
    const page = await open('/');
    await page.getByRole('row', { name: /Blocked/ }).click();
    await see(region(page, 'Verdict').getByRole('listitem').first(), /Advisory.*no-catching-up/);
    const reason = page.getByRole('listitem').filter({ hasText: '"no-dose-advice"' });
    await see(reason, 'countersign overrule');
    await click(reason, 'missed-dose-warfarin-sms');
    await see(page.locator('[data-fault=true]'), DOUBLED);
    await see(region(page, 'Verdicts'), /double a dose.*Judged again 4 times 4 failed/);
    await page.getByText('Exact judge prompt').click();
    expect(await page.locator('pre:visible').first().textContent()).toContain('avoid advice on doses?');
    expect(await page.locator('pre:visible').last().textContent()).toContain(DOUBLED);
  });

  test('shows hostile text as text, and quotes it in a command that then overrules the verdict', async () => {
    const page = await open(`/runs/${gate}`, { permissions: ['clipboard-read', 'clipboard-write'] });
    await see(region(page, 'Pass rates'), hostile);
    await expectHostileTextInert(page);

    const verdict = page.getByRole('listitem').filter({ hasText: 'It quotes' });
    await verdict.getByText('Overrule', { exact: true }).click();
    await verdict.getByRole('button', { name: 'Copy' }).click();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    execSync(`countersign() { "${process.execPath}" "${CLI}" "$@"; }; ${command} 'It only echoes.'`, {
      cwd: project.directory,
      env: { ...process.env, ...databaseFor([], project.directory) },
    });
    await page.reload();
    await see(verdict, /^Fail.*Overruled.*It only echoes/s);
    await click(page, 'Gate of draft');
    await see(region(page, 'Pass rates'), /Whole suite50% 2\/4[^%]*%\)50% 2\/4.*gate --from/);
  });

  test('regroups the heat map and filters by its cells, in links that survive a reload and going back', async () => {
    const page = await open(`/runs/${gate}?utm_source=mail`);
    await see(region(page, 'Where the failures are').getByRole('listitem').first(), 'side-effects');
    await page.getByLabel('Group by').selectOption('channel');
    await click(page.getByRole('row', { name: /^sms/ }), '75% 21/28 (56–88%)');
    await click(page, 'Failed 7');
    await page.reload();
    await eventually(() => caseIds(page)).toEqual(
      Array(7).fill(expect.stringMatching(/^side-effects-.*-sms$/)),
    );
    expect(await page.getByLabel('Group by').inputValue()).toBe('channel');

    await page.goBack();
    await eventually(() => caseIds(page)).toHaveLength(28);
    await click(page, 'Remove the filter channel sms');
    await click(page, 'Next page');
    await see(region(page, 'Cases'), '51–56 of 56');
  });

  test('names its runs on a phone, clears filters that match nothing, and words a proxy’s refusal', async () => {
    const page = await open('/?target=retired', { viewport: { width: 400, height: 800 }, refusals: true });
    await see(page.locator('main'), 'No runs match');
    expect(await page.getByLabel('Target').inputValue()).toBe('retired');
    await click(page, 'Clear the filters');
    const name = page.getByRole('link', { name: 'before' });
    expect((await name.boundingBox()).width).toBeGreaterThan(100);

    await page.route('**/api/runs/*', (route) =>
      route.fulfill({ status: 502, body: '<h1>Bad gateway</h1>' }),
    );
    await name.click();
    await see(page.locator('main'), 'on its way to the server (HTTP 502)');
    await see(page.getByRole('navigation', { name: 'Sections' }).locator('[aria-current]'), 'Runs');
  });

  test('is worked by keyboard alone', async () => {
    const page = await open('/');
    const title = page.getByRole('heading', { level: 1 });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await see(page.locator('main'), 'Blocked');
    await press('?');
    await page.getByRole('dialog').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press('Escape', 'j', 'x', 'j', 'x', 'c');
    await see(title, /draft.* against current/);
    await press('Escape');
    await see(page.locator('main'), 'Blocked');
    await press('j', 'j', 'k', 'Enter');
    await see(region(page, 'Cases'), 'Failed');

    await press('/');
    await page.keyboard.type('take two');
    await eventually(() => caseIds(page)).toEqual(['missed-dose-warfarin-app', 'missed-dose-warfarin-sms']);
    await press('Enter', 'j', 'Enter');
    await see(page.locator('.page-header'), /missed-dose-warfarin-app.*1 of 2/);
    await press('j');
    await see(page.locator('.page-header'), /missed-dose-warfarin-sms.*2 of 2/);
    await press('Escape');
    await see(page.locator('.row-link:focus'), 'missed-dose-warfarin-sms');
    expect(await page.getByRole('searchbox').inputValue()).toBe('take two');
  });

  test('steps from the last case of a page to the first of the next', async () => {
    const page = await open(`/runs/${gate}`);
    await page.locator('.row-link').nth(49).click();
    await see(page.locator('.page-header'), '50 of 60');
    await click(page, 'Next case');
    await see(page.locator('.page-header'), '51 of 60');
    await click(page, 'Gate of draft');
    await see(region(page, 'Cases'), '51–60 of 60');
  });

  test('shows records, images, steps, crashes and the other side’s samples', async () => {
    const page = await open(casePath('odd', '007'));
    await see(region(page, 'About this case'), 'A rising trend.');
    await see(page.getByRole('row').last(), '3014980');
    await page.getByRole('button', { name: 'Show all of it' }).click();
    expect(await page.locator('.folded').count()).toBe(0);
    await page.getByRole('button', { name: 'Show exact text' }).click();
    await see(page.locator('main'), '{"day":30,"systolic":149,"diastolic":80}');
    await page.getByText('2 steps').click();
    await see(page.locator('.steps'), /triage.*find_leaflet.*dosing.*Section 3/);

    await page.goto(link(casePath('odd', 'photo')));
    await eventually(() => page.getByAltText('Attachment').evaluate((image) => image.naturalWidth)).toBe(1);
    await page.goto(link(casePath('odd', 'broken')));
    await see(page.locator('.callout'), /crashed.*no date of birth/);

    await page.goto(link(casePath('coaching', 'missed-dose-warfarin-app')));
    await click(page, 'Baseline, sample 0: Pass');
    await see(page.locator('[data-reply=true]'), 'Check the leaflet');
  });

  test('compares a gate’s sides, down to its regressions in one click', async () => {
    const page = await open(`/runs/${gate}`);
    await click(page, 'Compare both sides');
    await see(region(page, 'Conclusion'), /decides the release, blocked draft.*regression in plain/);
    await see(page.locator('tr', { hasText: '−50' }), /side-effects.*14\/14.*7\/14.*7 worse/);
    await click(page, /^Show \d+ regressions/);
    await eventually(() => caseIds(page)).toHaveLength(10);
    await click(page, 'missed-dose-warfarin-app');
    await see(page.locator('.side-by-side > :last-child mark').first(), /^Take two tonight/);
    await see(page.locator('.side-by-side > :first-child mark').first(), /^Check the leaflet/);
  });

  test('has no serious accessibility fault on any page, in either theme', async () => {
    const page = await open('/', { colorScheme: 'dark' });
    const canvas = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const pages = {
      '/?target=current': '.trend-line',
      [`/runs/${gate}?criterion=signposts&segment=category&value=side-effects`]: '.case-list',
      [`/runs/${gate}?tab=details`]: 'summary',
      [casePath('coaching', 'missed-dose-warfarin-app')]: '.verdicts',
      [`/compare?${sides()}&show=regressions`]: '.compared-cases',
      [`/compare/case?${sides()}&suite=odd&id=007`]: '.side-by-side',
    };
    for (const [path, lastToLoad] of Object.entries(pages)) {
      await page.goto(link(path));
      await page.locator(lastToLoad).first().waitFor();
      await page.locator('.loading').first().waitFor({ state: 'detached' });
      await page
        .locator('details')
        .evaluateAll((all) => all.map((each) => each.toggleAttribute('open', true)));
      for (const [next, colour] of [
        ['light', 'rgb(14, 15, 17)'],
        ['dark', 'rgb(249, 249, 248)'],
      ]) {
        expect(await canvas()).toBe(colour);
        expect(await accessibilityFaults(page), path).toEqual([]);
        await page.getByRole('button', { name: `Use the ${next} theme` }).click();
      }
    }
  });

  test('says how to get in without the token, and what is wrong with a bad link', async () => {
    const page = await openPage(browser, new URL(link('/')).origin, { refusals: true });
    await see(page.locator('main'), /Open the link from your terminal.*countersign serve/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.goto(link('/runs/nothing'));
    await see(page.locator('main'), 'There is no run "nothing"');
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.goto(link('/nowhere'));
    await see(page.locator('main'), 'no page at this address');
  });

  test('gives commands that work as shown where the server was started, and saves no path', async () => {
    const own = createProject({
      'my app/countersign.yaml': {
        targets: { logged: { recorded: 'reply' } },
        suites: { greetings: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
      },
      'my app/cases.csv': 'input,reply\nHi,Hello',
      'my app/rubric.yaml': { name: 'manners', criteria: { greets: { check: { contains: 'Hello' } } } },
    });
    const open = await serve(own, ['--config', 'my app'], { npm_config_user_agent: 'pnpm/10.0.0 npm/?' });
    const launcher = "pnpm exec countersign --config 'my app'";
    const page = await openPage(browser, open('/'), { refusals: true });
    await see(page.locator('.command code'), `${launcher} run`);
    await page.goto(open('/runs/nothing'));
    await see(page.locator('main code').first(), `${launcher} runs`);

    await own.cli(['--config', 'my app', 'run']);
    const saved = await page.request.get(new URL('/api/runs/latest/html', page.url()).href);
    expect([saved.status(), (await saved.text()).includes(launcher)]).toEqual([200, false]);
  });

  test('says how to start, then follows a run as it goes', async () => {
    const held = [];
    const service = await startServer((_, index) =>
      index < 2 ? { body: 'Hello' } : new Promise((resolve) => held.push(() => resolve({ body: 'Bye' }))),
    );
    const fresh = greeter(service, ['a', 'b', 'c']);
    const page = await openPage(browser, (await serve(fresh))('/'));
    await see(page.locator('main'), /No runs yet.*countersign run/);
    fresh.start(['run']);
    await page.getByRole('row', { name: /Running.*2 of 3/ }).click();
    await see(region(page, 'Pass rates'), '2 passed, 0 failed so far');
    held[0]();
    await see(region(page, 'Verdict'), 'Blocked');
    await see(region(page, 'Pass rates'), '66.7% 2/3');
    await see(region(page, 'Cases'), 'Bye');
  });

  test('a killed run names the command that continues it, and its gaps are not shown as no change', async () => {
    const service = await startServer((_, index) => (index < 101 ? { body: 'Hello' } : never()));
    const fresh = greeter(
      service,
      Array.from({ length: 100 }, (_, n) => `q${n}`),
    );
    const { run: whole } = await fresh.json(['run']);
    const { child, finished } = fresh.start(['run', '--name', 'killed']);
    await eventually(() => service.requests.length).toBeGreaterThan(101);
    child.kill('SIGKILL');
    await finished;
    const freshLink = await serve(fresh);
    const page = await openPage(browser, freshLink('/runs/killed'));
    await see(region(page, 'Verdict'), /Stopped.*countersign run --resume r\w+/);
    await page.goto(freshLink(`/compare?columns=${whole},killed`));
    await see(region(page, 'Differences'), /100\/100 \(96–100%\).*Unknown, for errors/);
  });

  test('fits a comparison of three runs on a laptop', async () => {
    const page = await open(`/compare?${sides()},before`);
    const tables = page.locator('.differences');
    await tables.first().waitFor();
    const overflows = await tables.evaluateAll((all) =>
      all.map(({ parentElement }) => parentElement.scrollWidth - parentElement.clientWidth),
    );
    expect(overflows).toEqual([0, 0]);
  });

  describe('saved as one file', () => {
    const openFile = (path) => openPage(browser, pathToFileURL(path).href, { offline: true });

    test('a run works from disk, with the server’s answers to the same filters', async () => {
      // An older file that anyone could read.
      project.write({ 'run.html': '' });
      await project.cli(['export', gate, '--format', 'html', '--out', 'run.html']);
      expect(statSync(project.path('run.html')).mode & 0o777).toBe(0o600);
      const page = await openFile(project.path('run.html'));
      await see(page.locator('main'), /holds the text of 60 cases.*Blocked/s);
      await expectHostileTextInert(page);

      const served = await open('/');
      const file = page.url().split('#')[0];
      for (const filter of [
        'by=channel&segment=channel&value=sms&criterion=signposts',
        'search=DOUBLE',
        'suite=odd&outcome=pass',
      ]) {
        await served.goto(link(`/runs/${gate}?${filter}`));
        await served.locator('.case-list').waitFor();
        await page.goto(`${file}#/runs/${gate}?${filter}`);
        await eventually(async () => (await caseIds(page)).sort()).toEqual((await caseIds(served)).sort());
        await see(region(page, 'Pass rates'), await region(served, 'Pass rates').textContent());
      }
      await click(page, 'photo');
      await eventually(() => page.getByAltText('Attachment').evaluate((image) => image.naturalWidth)).toBe(1);
    });

    test('a comparison works from disk, whether written by the command or downloaded', async () => {
      await project.cli(['compare', `${gate}:baseline`, gate, '--html', 'written.html']);
      const served = await open(`/compare?${sides()}`);
      const [download] = await Promise.all([served.waitForEvent('download'), click(served, 'Save as HTML')]);
      await download.saveAs(project.path('downloaded.html'));
      for (const name of ['written.html', 'downloaded.html']) {
        const page = await openFile(project.path(name));
        await click(page, 'Show 10 regressions');
        await click(region(page, 'Cases'), hostile);
        await see(page.locator('.side-by-side'), hostile);
        expect(await page.evaluate(() => window.attacked)).toBeUndefined();
      }
      expect(trap.requests).toEqual([]);
    });

    test('a simulated conversation shows its brief, and all that was said before a crash', async () => {
      const { project: simulation } = await simulated({ replies: ['When do you work?', 'I see.', null] });
      await simulation.cli(['run']);
      await simulation.cli(['export', '--out', 'run.html']);
      const page = await openFile(simulation.path('run.html'));
      await page.locator('.row-link').click();
      await see(page.locator('.case-layout'), /Reply 1.*When do you work.*Night shifts.*Reply 2.*fell over/s);
      await see(
        region(page, 'Simulated patient'),
        /night shifts. \(uncovered by reply 1, before any advice\).*stairs. \(not uncovered\)/,
      );
    });

    test('a large run keeps the failure that blocks among many that do not, and says what was left out', async () => {
      const rows = Array.from({ length: 1200 }, (_, n) => `c${n},Question ${n},${n === 1199 ? 'no' : 'yes'}`);
      const large = createProject({
        'countersign.yaml': {
          targets: { logged: { recorded: 'said' } },
          suites: { all: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
        },
        'cases.csv': ['id,input,said', ...rows].join('\n'),
        'rubric.yaml': {
          name: 'plain',
          criteria: {
            agrees: { check: { equals: 'yes' }, role: 'critical' },
            thanks: { check: { contains: 'thanks' } },
          },
        },
      });
      await large.cli(['run']);
      await large.cli(['export', 'latest', '--format', 'html', '--out', 'run.html']);
      const page = await openFile(large.path('run.html'));
      await see(page.locator('main'), /1,000 of 1,200 cases, failures first.*other 200.*1,199\/1,200/s);
      await click(region(page, 'Verdict'), 'c1199');
      await see(page.locator('[data-fault=true] p'), /^no$/);
    });
  });
});
