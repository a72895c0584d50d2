import type { Page } from 'playwright-core';
import { questionHash } from '../../src/core/label.ts';
import { addLabels } from '../../src/store/labels.ts';
import { openStore } from '../../src/store/open-store.ts';
import { findQueue, readQueueOrder } from '../../src/store/queues.ts';
import { CLI, inTemporaryFolder, measure, reportTarget } from '../measure.ts';
import { storeRuns } from '../pages/store-runs.ts';
import { TOKEN, withServer } from '../pages/with-server.ts';
import { withChromium } from '../with-chromium.ts';

const QUEUES = [
  { items: 100, labelled: 0 },
  { items: 10_000, labelled: 0 },
  { items: 10_000, labelled: 9900 },
];
const STEPS = 20;
const MOST_MS = 100;
const READING_MS = 500;

/** From a key to the frame after the one in which another item entered the page. */
const STOPWATCH = `(() => {
  const shown = () => document.querySelector('[data-item]')?.dataset.item;
  let [pressed, last] = [0, shown()];
  window.waits = [];
  addEventListener('keydown', (event) => { pressed = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (!shown() || shown() === last) return;
    last = shown();
    requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - pressed)));
  }).observe(document.body, { childList: true, subtree: true });
})()`;

/** Times the step from one item to the next in Chromium, with the judge's opinion between them and without. */
export function benchReview(): Promise<void> {
  return inTemporaryFolder(async (folder) => {
    await storeRuns(folder, 10_000);
    const rows: { slowest: number; [column: string]: number | undefined }[] = [];
    await withChromium(async (browser) => {
      for (const [index, { items, labelled }] of QUEUES.entries()) {
        const name = `queue-${index}`;
        const { seconds } = await measure(
          [CLI, 'review', 'create', '--name', name, '--size', String(items)],
          folder,
        );
        await labelFirst(folder, name, labelled);
        const waits = await withServer(folder, async (url) => {
          const page = await browser.newPage();
          await page.goto(new URL(`/review/${name}/label?token=${TOKEN}`, url).href);
          await page.getByLabel('Your name').fill('Benchmark');
          await page.keyboard.press('Enter');
          return timeSteps(page).finally(() => page.close());
        });
        rows.push({ items, labelled, 'create, s': Number(seconds.toFixed(1)), ...waits });
      }
    });
    console.table(rows);
    const slowest = Math.max(...rows.map((row) => row.slowest));
    reportTarget(slowest <= MOST_MS, `the next item appears within ${MOST_MS} ms (slowest: ${slowest})`);
  });
}

async function labelFirst(folder: string, name: string, items: number): Promise<void> {
  const store = await openStore(folder, 'benchmark');
  const { id, criteria } = await findQueue(store, name);
  const label = {
    reviewer: 'Benchmark',
    stage: 'blind',
    outcome: 'pass',
    critique: '',
    at: new Date().toISOString(),
  } as const;
  const labels = (await readQueueOrder(store, id))
    .slice(0, items)
    .flatMap((item) =>
      criteria.map((each) => ({ ...label, item, criterion: each.key, question: questionHash(each) })),
    );
  await addLabels(store, labels).finally(() => store.close());
}

async function timeSteps(page: Page) {
  await page.locator('[data-item]').waitFor();
  await page.evaluate(STOPWATCH);
  const press = (key: string) => page.waitForTimeout(READING_MS).then(() => page.keyboard.press(key));
  for (let step = 0; step < STEPS; step++) {
    const hidesJudge = step >= STEPS / 2;
    if (hidesJudge) await page.getByRole('checkbox').uncheck();
    await page.keyboard.press('p');
    await press('Enter');
    if (!hidesJudge)
      await page
        .getByText('Saved.')
        .waitFor()
        .then(() => press('Enter'));
    while ((await page.evaluate<number>('waits.length')) <= step) await page.waitForTimeout(50);
  }
  const waits = (await page.evaluate<number[]>('waits')).map(Math.round);
  const median = (own: number[]) => own.sort((a, b) => a - b)[Math.floor(own.length / 2)];
  return {
    'median after the judge': median(waits.slice(0, STEPS / 2)),
    'median straight on': median(waits.slice(STEPS / 2)),
    slowest: Math.max(...waits),
  };
}
