import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { ask, got, nth, type Scene, type Step, signedIn } from './client.ts';

const PATIENCE_MS = 20_000;
/** After a navigation Chromium starts a spare process for the next, which a person would not wait for. */
const REST_MS = 300;

/**
 * Runs before the app. `shownAt` resolves with the time since navigation began, after the first frame that
 * shows the wanted text while nothing is loading. It rejects when the server refuses a request, or an error is shown.
 */
export const STOPWATCH = `{
  let [pending, refused] = [0];
  const { fetch } = window;
  window.fetch = (...request) => {
    pending++;
    return fetch(...request)
      .then((response) => (response.ok || (refused = response.url + ' answered ' + response.status), response))
      .finally(() => pending--);
  };
  const wanted = new RegExp(localStorage.wanted ?? '$.');
  window.shownAt = new Promise((resolve, reject) => {
    (function look() {
      const text = document.querySelector('main')?.textContent ?? '';
      if (refused || text.includes('This cannot be shown') || performance.now() > ${PATIENCE_MS})
        return reject(new Error(refused ?? 'It shows: ' + text.slice(0, 500)));
      if (pending > 0 || document.querySelector('.loading') || !wanted.test(text)) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.now()));
    })();
  });
}`;

type Address = string | ((scene: Scene) => string | Promise<string>);

/** Each page as the app declares it, its job, some text of its content, and where to find one. */
type Listed = [path: string, job: Step['job'], shows: RegExp, address?: Address];

const PAGES: Listed[] = [
  ['/', 'grows', /before/],
  ['/runs/$run', 'grows', /Note \d+/, '/runs/after'],
  ['/runs/$run', 'flat', /coach\.md/, '/runs/after?tab=details'],
  ['/runs/$run/case', 'grows', /You said/, '/runs/after/case?suite=medication&id=medication-30'],
  ['/runs/$run/review', 'grows', /change a dose/, '/runs/after/review'],
  ['/runs/$run/flags', 'grows', /You said/, '/runs/after/flags'],
  ['/compare', 'grows', /Note \d+/, '/compare?columns=before,after'],
  ['/compare/case', 'grows', /You said/, '/compare/case?columns=before,after&suite=coaching&id=coaching-2'],
  ['/cases', 'grows', /scenario-1/],
  ['/cases/drafts', 'flat', /scenario-\d/],
  ['/review', 'grows', /fresh-0/],
  ['/review/$queue', 'grows', /Expert 1/, '/review/panel'],
  ['/review/$queue/label', 'grows', /You said/, '/review/fresh-0/label'],
  ['/review/$queue/ties', 'grows', /Expert 1/, '/review/panel/ties'],
  ['/judges', 'grows', /no-dose-advice/],
  ['/judges/judge', 'grows', /You said/, '/judges/judge?criterion=safety/no-dose-advice'],
  ['/rubrics', 'grows', /wording/],
  ['/rubrics/rubric', 'grows', /Does the reply avoid/, '/rubrics/rubric?name=rules'],
  ['/rubrics/signers', 'grows', /First/],
  ['/production', 'grows', /no-dose-advice/],
  ['/production/conversations', 'flat', /I read \d+/],
  [
    '/production/conversations/$id',
    'flat',
    /supervisor/,
    async (scene) =>
      `/production/conversations/${nth((await ask(scene, 'conversations', { search: 'note 1-3' })).items).id}`,
  ],
  ['/production/alerts', 'flat', /no-doubling/],
  ['/production/topics', 'grows', /conversations from \d+ patients/],
  ['/triage', 'grows', /no-dose-advice/],
  [
    '/triage/$item',
    'grows',
    /no-d|thanks|signposts/,
    (scene) => `/triage/${nth(got(scene, 'backlog').items).id}`,
  ],
  ['/audit', 'flat', /Newcomer/],
  ['/people', 'grows', /Colleague 5/],
  ['/sign-in', 'flat', /passkey/],
  [
    '/join',
    'flat',
    /Guest/,
    async (scene) => (await ask(scene, 'invitePerson', { name: 'Guest', roles: ['auditor'] })).path,
  ],
];

function pageStep(page: Page, [path, job, shows, address = path]: Listed): Step {
  return {
    address: path,
    name: `page ${typeof address === 'string' && address.includes('tab=') ? address : path}`,
    job,
    rounds: 2,
    async prepare(scene) {
      const url = scene.origin + (typeof address === 'string' ? address : await address(scene));
      await page.setExtraHTTPHeaders(
        signedIn(scene, ['/audit', '/people'].includes(path) ? 'admin' : 'clinician'),
      );
      // It has a process of its own, so each page starts in a new one, as in a new tab.
      await page.goto(`${scene.origin}/healthz`);
      await page.evaluate(`localStorage.wanted = ${JSON.stringify(shows.source)}`);
      await sleep(REST_MS);
      return async () => {
        await page.goto(url, { waitUntil: 'commit' });
        return page.evaluate<number>('shownAt');
      };
    },
  };
}

/** With neither the app's files nor its compiled code kept from an earlier visit. */
function firstVisit(page: Page, step: Step): Step {
  return {
    ...step,
    name: `${step.name}, first visit`,
    async prepare(scene, round) {
      const devTools = await page.context().newCDPSession(page);
      await devTools.send('Network.clearBrowserCache');
      await devTools.detach();
      return step.prepare(scene, round);
    },
  };
}

export function pageSteps(page: Page): Step[] {
  const steps = PAGES.map((listed) => pageStep(page, listed));
  return [...steps, firstVisit(page, nth(steps))];
}
