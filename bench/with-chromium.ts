import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Browser, BrowserType } from 'playwright-core';

export async function withChromium<Value>(use: (browser: Browser) => Promise<Value>): Promise<Value> {
  // Playwright does not survive being transformed by jiti, which runs the benchmarks.
  const { chromium }: { chromium: BrowserType } = createRequire(import.meta.url)('playwright-core');
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  return use(browser).finally(() => browser.close());
}
