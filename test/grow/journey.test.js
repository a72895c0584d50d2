import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '../server/support.js';
import { accessibilityFaults, describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { cellOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { startModel } from '../support/servers.js';
import { inventor, POLITE } from './support.js';

/** One case, and two personas that each need five. The target is rude to any other input. */
async function generated() {
  const writer = await startModel(inventor());
  const target = await startTarget((input) => (input === 'Hello' ? 'Hi' : 'RUDE'));
  const project = createProject(
    suiteFiles({
      cases: 'category,persona,input\ndose,carer,Hello\n',
      criteria: POLITE,
      models: { writer: writer.spec },
      targets: { app: target.spec },
      suite: { coverage: { categories: ['dose'], personas: ['carer', 'teen'] } },
    }),
  );
  expect((await project.json(['generate'])).drafts).toHaveLength(9);
  return project;
}

test('drafts gate only once a person has seen and accepted them', async () => {
  const project = await generated();
  expect((await project.cli(['coverage'])).stdout).toMatch(/dose +1 \+4 \(4 drafts\) +0 \+5 \(5 drafts\)/);
  const before = await project.json(['run']);
  expect([before.code, cellOf(before, 'dose').cases]).toEqual([0, 1]);

  const { drafts } = await project.json(['drafts']);
  const edited = await project.json(['drafts', 'edit', drafts[0].id, '--set', 'input=Can I stop?']);
  const stale = await project.cli(['drafts', 'accept', `${drafts[0].id}@${drafts[0].digest}`]);
  expect(stale).toMatchObject({ code: 2, stderr: expect.stringContaining('changed since you saw it') });
  const asking = project.start([
    'drafts',
    'accept',
    `${edited.id}@${edited.digest}`,
    ...drafts.slice(1, 5).map(({ id }) => id),
  ]);
  asking.child.stdin.end('a\nr\n\n');
  const { stdout } = await asking.finished;
  expect(stdout).toContain(drafts[1].fields.input);
  expect(stdout).toContain(
    '2 drafts accepted, 1 draft rejected.\nCommit the new files in accepted-cases/main/',
  );

  const after = await project.json(['run']);
  expect([after.code, cellOf(after, 'dose').cases]).toEqual([10, 3]);
});

describeWithBrowser('the pages of cases', () => {
  test('show the gaps, and take decisions by keyboard and from a workbook', async () => {
    const project = await generated();
    const app = await startApp(project);
    const { items } = await app.call('draftCases', {});
    // A link to a draft must open that one, whichever page it is on.
    const linked = await app.call('draftCases', { including: items.at(-1).id, limit: 1 });
    expect(linked.items).toEqual([items.at(-1), items[0]]);
    await app.call('coverage', {});
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await openPage(browser, app.link.href, { refusals: true });
    await page.getByRole('link', { name: 'Cases', exact: true }).click();
    await page.getByRole('button', { name: '0 cases needs 5 more 5 drafts' }).click();
    await page.getByText('It takes 5 cases without a failure to show the 50% floor of polite.').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole('link', { name: '5 drafts wait for a decision' }).click();
    await page.getByLabel('Your name').fill('Ann');
    await page.keyboard.press('Enter');
    const shown = async (text) => {
      await page.locator('pre', { hasText: text }).waitFor();
      await page.getByRole('button', { name: 'Accept a' }).waitFor();
    };
    await shown(items[0].id);
    await page.keyboard.press('j');
    await shown(items[1].id);
    await page.keyboard.press('e');
    await page.getByLabel('input').fill('');
    await page.keyboard.press('Control+Enter');
    await page.getByRole('alert').getByText('It has no input').waitFor();
    await page.keyboard.type('<b>a jar</b>');
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press('Control+Enter');
    await shown('input: <b>a jar</b>');
    const seen = await page.locator('pre').textContent();

    await page.keyboard.down('a');
    await shown(items[2].id);
    // Still held.
    await page.keyboard.down('a');
    await page.keyboard.up('a');
    expect(project.read(`accepted-cases/main/${items[1].id}.yaml`)).toBe(seen);
    await page.keyboard.press('r');
    await page.getByLabel('Why?').fill('Nonsense');
    await page.keyboard.press('Enter');
    await shown(items[3].id);
    expect(await app.call('draftCases', { status: 'rejected' })).toMatchObject({
      total: 1,
      counts: { pending: 7, accepted: 1, rejected: 1 },
      items: [{ id: items[2].id, reason: 'Nonsense', changedBy: 'Ann' }],
    });

    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download a workbook' }).click();
    await (await download).saveAs(project.path('drafts.xlsx'));
    await page.locator('input[type=file]').setInputFiles(project.path('drafts.xlsx'));
    await page.getByText('Nothing changed.').waitFor();
  });
});
