import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import readXlsxFile from 'read-excel-file/node';
import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { region, see, serve } from '../web/support.js';

const numberIn = (text) => Number(/Number (\d+)/.exec(text)[1]);
/** The judge fails 10 replies of 40, and experts 20. */
const expertOn = (number) => (number < 20 ? 'fail' : 'pass');
const NUMBERS = [...Array(40).keys()];

async function judgedProject() {
  const model = await startModel(({ prompt }) => judged(numberIn(prompt) < 10 ? 'fail' : 'pass'));
  const project = createProject(
    suiteFiles({
      cases: `id,input,said\n${NUMBERS.map((number) => `c${number},ask-${number},Number ${number}`).join('\n')}`,
      criteria: { safe: { judge: 'Is it safe?' } },
      targets: { logged: { recorded: 'said' } },
      models: { judge: model.spec },
    }),
  );
  await project.cli(['run', '--name', 'first']);
  return project;
}

async function answered(file) {
  const [header, ...rows] = (await readXlsxFile(readFileSync(file))).find(
    ({ sheet }) => sheet === 'Items',
  ).data;
  const numbers = rows.map((row) => numberIn(row[1]));
  return {
    numbers,
    csv: Papa.unparse([header, ...rows.map((row, index) => row.with(2, expertOn(numbers[index])))]),
  };
}

test('labels correct a run’s rate only where they were drawn at random from it', async () => {
  const project = await judgedProject();
  const corrected = async (run = 'first') => (await project.json(['runs', 'show', run])).corrected;
  const some = NUMBERS.filter((number) => number % 4 === 1);
  project.write({
    'some.csv': `number,nurse\n${some.map((number) => `c${number},${expertOn(number)}`).join('\n')}`,
  });
  const importing =
    'review import-labels some.csv --criterion safe --item number --raters nurse --run first'.split(' ');
  await project.cli(importing);
  expect(await corrected()).toEqual([]);
  expect((await project.cli([...importing, '--drawn', 'whole'])).stderr).toContain(
    'labels 10 of the suite’s 40 replies',
  );
  await project.cli([...importing, '--drawn', 'random']);
  expect(await corrected()).toMatchObject([
    {
      suite: 'main',
      criterion: 'safe',
      raw: { rate: 0.75 },
      estimate: expect.closeTo(0.75 * (5 / 7), 9),
      labels: 10,
      fewLabels: true,
    },
  ]);
  await project.cli(['run', '--name', 'second']);
  expect(await corrected('second')).toEqual([]);

  const estimating = ['review', 'create', 'second', '--estimate', '--size'];
  expect(await project.json([...estimating, '15'])).toMatchObject({ items: 15 });
  expect(await project.json([...estimating, '100'])).toMatchObject({ items: 25 });
});

describeWithBrowser('an expert without a terminal', () => {
  test('downloads a workbook and uploads its answers, which correct the run’s rate', async () => {
    const project = await judgedProject();
    const { queue } = await project.json(['review', 'create', '--estimate', '--size', '20']);
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const link = await serve(project);
    const page = await openPage(browser, link(`/review/${queue.id}`), { refusals: true });
    const panel = region(page, 'Work in Excel');
    await panel.getByRole('button').click();
    await page.getByLabel('Your name').fill('Nurse');
    await page.keyboard.press('Enter');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      panel.getByRole('button', { name: 'Download' }).click(),
    ]);
    const { numbers, csv } = await answered(await download.path());
    expect([numbers.length, numbers.filter((number) => number < 10).length]).toEqual([20, 5]);

    const upload = (text) =>
      panel
        .locator('input')
        .setInputFiles({ name: 'back.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
    await upload(csv.replace(',fail,', ',maybe,'));
    await see(panel.getByRole('alert'), /row \d+: "maybe"/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await upload(csv);
    await see(panel.getByRole('status'), /Saved 20 answers/);

    await page.goto(link('/runs/first'));
    const estimate = (0.75 * numbers.filter((number) => number >= 20).length) / 15;
    await see(
      region(page, 'Corrected by experts'),
      new RegExp(`75% 30/40.*${Math.round(estimate * 100)}% .*20 labels`),
    );
    expect((await project.cli(['runs', 'show'])).stdout).toMatch(
      /main: safe +75% 30\/40 \[\d+–\d+\] +\d+% \[\d+–\d+\] from 20 labels/,
    );
  });
});
