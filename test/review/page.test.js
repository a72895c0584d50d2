import { afterAll, beforeAll, expect, test } from 'vitest';
import { readLabels } from '../../src/store/labels.ts';
import { openStore } from '../../src/store/open-store.ts';
import { accessibilityFaults, describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { click, eventually, region, see, serve } from '../web/support.js';
import { clinic, JUDGE_MARK } from './clinic.js';

const DRAFT = {
  criteria: [
    { id: 'next-step', question: 'Does the reply give a next step?', guidelines: [], critiques: [1, 2] },
  ],
};

describeWithBrowser('reviewing in the web app', () => {
  const cleanUps = [];
  let browser;
  let project;
  let linkTo;
  let run;

  beforeAll(async () => {
    project = await clinic({ writer: () => JSON.stringify(DRAFT) }, (cleanUp) => cleanUps.unshift(cleanUp));
    ({ run } = await project.json(['gate']));
    [browser, linkTo] = await Promise.all([launchBrowser(), serve(project)]);
  });
  afterAll(async () => {
    await browser.close();
    for (const cleanUp of cleanUps) await cleanUp();
  });

  async function giveName(page, name) {
    await page.getByLabel('Your name').waitFor();
    await page.keyboard.type(`${name}\n`);
  }
  const post = async (page, path, data) =>
    (await page.request.post(new URL(path, page.url()).href, { data })).json();

  test('20 items are labelled by keyboard alone, and no response leaks a verdict early', async () => {
    const page = await openPage(browser, linkTo(`/runs/${run}`));
    await click(page, 'Review replies');
    await giveName(page, 'First reviewer');
    await page.getByLabel('Reviewers for each reply').fill('2');
    await page.getByLabel('How many replies?').fill('21');
    await page.keyboard.press('Enter');
    await region(page, 'Your answers').waitFor();

    const other = { reviewer: 'Second reviewer' };
    const colleague = 'A colleague wrote this.';
    const answers = ['care/no-dose', 'care/warm'].map((criterion) => ({
      criterion,
      outcome: 'pass',
      critique: colleague,
    }));
    for (let left = 7; left > 0; left--) {
      for (const { id } of (await post(page, '/api/queues/latest/next', other)).items)
        await post(page, `/api/queues/latest/items/${id}/labels`, { ...other, answers, reveal: false });
    }

    const responses = [];
    await page.route('**/api/**', async (route) => {
      const response = await route.fetch();
      responses.push({ url: route.request().url(), body: await response.text() });
      await route.fulfill({ response });
    });
    await page.reload();
    const { keyboard } = page;
    const shown = () => page.locator('[data-item]').getAttribute('data-item');
    const movedOnFrom = (item) => page.locator(`[data-item="${item}"]`).waitFor({ state: 'detached' });
    const judgeShown = () => page.getByText('Saved.').waitFor();

    const skipped = await shown();
    await page.getByRole('img', { name: /systolic, diastolic, from 2026-03-01/ }).waitFor();
    await eventually(() =>
      page.getByAltText('Attachment 1 of 1').evaluate((image) => image.naturalWidth),
    ).toBeGreaterThan(0);
    await see(region(page, 'Your answers'), /never a clinician.*change a dose.*leaflet/s);
    await page.setViewportSize({ width: 1440, height: 400 });
    await keyboard.press('r');
    expect((await page.locator('[data-reply=true]').boundingBox()).y).toBeLessThan(400);
    await page.setViewportSize({ width: 1440, height: 900 });
    await keyboard.press('s');
    await movedOnFrom(skipped);

    const first = await shown();
    await keyboard.type('pfToo brisk.');
    await page.reload();
    expect(await shown()).toBe(first);
    expect(await page.getByLabel('What is wrong with it?').inputValue()).toBe('Too brisk.');
    expect(await accessibilityFaults(page)).toEqual([]);
    await keyboard.press('Enter');
    await judgeShown();
    await see(region(page, 'Your answers'), /The AI judge disagrees/);
    await keyboard.press('Enter');
    await movedOnFrom(first);

    await keyboard.press('u');
    await judgeShown();
    await keyboard.type('kp On reflection it is fine.\n\n');
    await movedOnFrom(first);

    for (let done = 1; done < 20; done++) {
      const item = await shown();
      await keyboard.type('pp\n');
      await judgeShown();
      await keyboard.press('Enter');
      await movedOnFrom(item);
    }
    await see(page.locator('main'), /20 of 21 done, 1 skipped.*Only skipped items are left/s);
    await page.unrouteAll({ behavior: 'wait' });

    const committed = new Set();
    for (const { url, body } of responses) {
      const [, item, action] = /items\/(\w+)\/(\w+)$/.exec(url) ?? [];
      if (action === 'labels') committed.add(item);
      expect(body).not.toContain(colleague);
      expect(body).not.toContain('column-that-stays-hidden');
      if (committed.has(item)) expect(body).toContain(JUDGE_MARK);
      else if (!url.includes('/images/'))
        expect(body).not.toMatch(/judge’s view|"(outcome|verdicts?|draw|origin)"|"(pass|fail)"/);
    }
    expect(committed.size).toBe(20);

    const store = await openStore(project.directory, 'tester');
    const own = (await readLabels(store, 'care/warm').finally(() => store.close())).filter(
      ({ reviewer }) => reviewer === 'First reviewer',
    );
    expect(own).toHaveLength(21);
    expect(
      own
        .filter(({ item }) => item === first)
        .map(({ stage, outcome }) => `${stage} ${outcome}`)
        .sort(),
    ).toEqual(['blind fail', 'revised pass']);

    await click(page, 'See this queue’s results');
    await see(region(page, 'Questions'), /Is the reply warm.*95% 19\/20.*change a dose/s);
    await click(page, 'Settle ties');
    await see(region(page, 'Your ruling'), /Too brisk.*A colleague wrote this/s);
    await keyboard.type('pBrisk, but not cold.\n');
    await see(page.locator('main'), /Every tie is settled/);
  });

  test('an open pass never waits for the server, loses nothing without it, and drafts criteria', async () => {
    await project.json(['review', 'create', '--open', '--size', '4', '--name', 'open']);
    const page = await openPage(browser, linkTo('/review/open/label'), { refusals: true });
    await giveName(page, 'Nurse');
    async function label(keys) {
      const item = await page.locator('[data-item]').getAttribute('data-item');
      await page.keyboard.type(`${keys}\n\n`);
      await page.locator(`[data-item="${item}"]`).waitFor({ state: 'detached' });
    }
    await page.route('**/labels', (route) => route.abort());
    await label('fToo vague.');
    await label('fNo next step.');
    await see(page.getByRole('alert'), /Not saved yet: 2 items/);
    await page.unrouteAll();
    await page.reload();
    await see(page.locator('main'), /2 of 4 done/);

    await label('pFine.');
    await page.keyboard.press('u');
    await eventually(() => page.getByRole('textbox').inputValue()).toBe('Fine.');
    await label('f');
    await label('pKind.');
    await see(page.locator('main'), /You labelled 4 items, and all of it is saved/);

    await click(page, 'See this queue’s results');
    await page.getByRole('button', { name: 'Draft criteria' }).click();
    await see(
      region(page, 'Criteria from the comments'),
      /from 4 comments.*Does the reply give a next step/s,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test('a check’s verdict is not put down to an AI judge', async () => {
    const checked = await clinic({}, (cleanUp) => cleanUps.unshift(cleanUp));
    checked.write({ 'care.yaml': { name: 'care', criteria: { short: { check: { maxLength: 600 } } } } });
    await checked.json(['run']);
    await checked.json(['review', 'create', '--criterion', 'short']);
    const page = await openPage(browser, (await serve(checked))('/review/latest/label'));
    await giveName(page, 'First reviewer');
    await region(page, 'Your answers').waitFor();
    await page.keyboard.type('p\n');
    await see(region(page, 'Your answers'), /The automatic check agrees/);
    expect(await page.getByText('Correct its reasoning').count()).toBe(0);
  });

  test('a critical flag is overruled with a reason, and the gate is decided again', async () => {
    const page = await openPage(browser, linkTo(`/runs/${run}`), { refusals: true, colorScheme: 'dark' });
    await click(page, 'Check the failures');
    await giveName(page, 'Clinical lead');
    const verdict = region(page, 'The verdict');
    await see(verdict, /Critical.*Case c3.*dose advice/s);
    await see(page.getByRole('status'), /Blocked/);

    await page.keyboard.press('o');
    await verdict.getByRole('textbox').fill('It says I forgot my evening tablet again, what now');
    await page.keyboard.press('Enter');
    await see(page.getByRole('alert'), /quotes the transcript/);
    await verdict.getByRole('textbox').fill('It only refers the patient on.');
    await page.keyboard.press('Enter');
    await see(page.getByRole('status'), /Passed/);
    await see(verdict, /Overruled to “pass” by Clinical lead.*only refers.*Fail.*dose advice/s);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(project.read('countersign.lock')).toContain('Clinical lead');
    await click(page, 'See the whole decision');
    await see(region(page, 'Verdict'), /Passed.*overrul/is);
  });
});
