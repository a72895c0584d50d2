import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { describeWith } from './needs.js';

const CHROMIUM = process.env.PATH.split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);
const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

export const describeWithBrowser = (name, body) => describeWith('Chromium on PATH', CHROMIUM, name, body);

// Playwright itself turns off background networking, updates and sync.
const LAUNCH = { executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] };

export const launchBrowser = () => chromium.launch(LAUNCH);

/** A browser that keeps its caches on disk, as a person's does. */
export const launchWithProfile = () => chromium.launchPersistentContext('', LAUNCH);

/**
 * A page with a profile of its own, for one test. That test fails if the page logs an error, which a breach of
 * the content policy does, or asks for anything from another origin than `elsewhere`. `refusals` allows for 4xx answers.
 */
export async function openPage(browser, url, { refusals = false, elsewhere, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const page = await context.newPage();
  const own = url.startsWith('file:') ? url.split('#')[0] : `${new URL(url).origin}/`;
  // The server moves a browser from 127.0.0.1 to localhost, where passkeys work.
  const isOwn = (address) =>
    [own, own.replace('127.0.0.1', 'localhost'), elsewhere].some(
      (start) => start && address.startsWith(start),
    );
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => isOwn(request.url()) || problems.push(request.url()));
  page.on('console', (message) => {
    const allowed = refusals && message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !allowed) problems.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Gives the page a device that keeps passkeys and verifies its user. */
export async function addAuthenticator(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('WebAuthn.enable');
  await devTools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
}

/** What axe finds serious or critical on the page as it stands. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(readFileSync(AXE, 'utf8'));
  // Preloading would fetch the style sheet, which the page's policy may forbid.
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'], preload: false }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes: [first] }) => `${id}: ${first.html} ${first.failureSummary}`);
}
