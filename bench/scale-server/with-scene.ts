import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { BrowserContext, Page } from 'playwright-core';
import { withServer } from '../pages/with-server.ts';
import type { Day } from '../scale/play-day.ts';
import { ACCOUNT_STEPS, SIGN_OUT } from './account-steps.ts';
import type { Scene, Step, Team } from './client.ts';
import { EXPERT_STEPS } from './expert-steps.ts';
import { pageSteps, STOPWATCH } from './page-steps.ts';
import { PRODUCTION_STEPS, SENDER_STEPS } from './production-steps.ts';
import { RUN_STEPS } from './run-steps.ts';

/** Serves a seeded project, and opens a browser's page. The steps must be taken in their order. */
export async function withScene<Value>(
  day: Day & Team,
  browser: BrowserContext,
  use: (scene: Scene, steps: Step[], page: Page) => Promise<Value>,
): Promise<Value> {
  const metricsAt = `127.0.0.1:${await freePort()}`;
  async function play(link: string) {
    const { origin } = new URL(link);
    const page = await browser.newPage();
    await page.setViewportSize({ width: 1440, height: 900 });
    await page.addInitScript(STOPWATCH);
    const scene = {
      ...day,
      origin,
      metrics: `http://${metricsAt}/metrics`,
      answers: {},
    };
    const people = [...RUN_STEPS, ...EXPERT_STEPS, ...PRODUCTION_STEPS, ...ACCOUNT_STEPS];
    const steps = [...people, ...pageSteps(page), ...SENDER_STEPS, SIGN_OUT];
    return use(scene, steps, page).finally(() => page.close());
  }
  return withServer(day.folder, play, day.env, ['--metrics', metricsAt]);
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
