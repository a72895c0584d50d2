import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { region, see, serve } from '../web/support.js';
import { LOG, topicsProject } from './support.js';

describeWithBrowser('the Topics page', () => {
  test('it shows what the command found: uncovered topics first, their map, and proposed tags. Its tab reads none', async () => {
    const { project } = await topicsProject({ tags: { taxonomy: 'tags.yaml' } });
    project.write({ 'log.json': JSON.stringify(LOG) });
    await project.cli(['import', 'log.json']);
    await project.cli(['monitor', 'work']);
    const inCi = await project.cli(['topics'], { CI: 'true' });
    expect(inCi.stdout).toMatch(/^3 topics, 2 with no test case.*Not shown: 9 conversations/s);
    expect(inCi.stdout).not.toMatch(/pills/);
    const { stdout } = await project.cli(['topics', '--tag', 'other']);
    expect(stdout).toContain('  about-pills: "Questions: pills."\n  about-travel-2: "Questions: travel."');

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await openPage(browser, (await serve(project))('/production/alerts'));
    const reads = async () =>
      (await page.evaluate(async () => (await fetch('/api/audit?action=read')).json())).items;
    const tab = page.getByRole('link', { name: /^Topics/ });
    await see(tab, /2 untested/);
    expect(await reads()).toEqual([]);

    await tab.click();
    const uncovered = region(page, '2 topics with no test case');
    await see(uncovered, /About pills.*12 conversations from 12 patients.*About travel/);
    expect(await reads()).toMatchObject([{ about: { route: 'topics' } }]);
    await see(region(page, '1 other topic'), /About sleep.*1 test case/);
    expect(await page.locator('.points circle').count()).toBe(36);
    await page.getByRole('button', { name: /About travel/ }).press('Enter');
    await see(uncovered, /Typical conversations.*On travel/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByLabel('Tagged').selectOption('other');
    await see(region(page, 'Proposed tags'), /about-pills/);
  });
});
