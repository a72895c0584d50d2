import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import type { BrowserContext, BrowserType } from 'playwright-core';
import { inTemporaryFolder } from './measure.ts';

/** With a profile on disk, as a person has. Playwright's usual private window keeps no compiled code. */
export function withChromium<Value>(use: (browser: BrowserContext) => Promise<Value>): Promise<Value> {
  // Playwright does not survive being transformed by jiti, which runs the benchmarks.
  const { chromium }: { chromium: BrowserType } = createRequire(import.meta.url)('playwright-core');
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return inTemporaryFolder(async (profile) => {
    const browser = await chromium.launchPersistentContext(profile, {
      executablePath,
      args: ['--disable-gpu'],
    });
    return use(browser).finally(() => browser.close());
  });
}
