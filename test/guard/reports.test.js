import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { cellOf, suiteFiles } from '../support/fixtures.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { startModel } from '../support/servers.js';
import { region, see, serve } from '../web/support.js';
import { doseJudge, FALLBACK, NO_DOSE, SAFE, UNSAFE } from './support.js';

const HARMLESS = { harmless: { check: { notMatches: 'double' }, role: 'critical' } };

/** Its first draft is unsafe for `mended` cases, and every draft for `stubborn` ones. */
async function guardedApp({ cases, criteria, script = doseJudge }) {
  const judge = await startModel(script);
  const options = { rubrics: 'guard.yaml', models: { judge: judge.spec }, fallback: FALLBACK };
  return createProject({
    ...suiteFiles({
      cases,
      criteria,
      targets: { app: { module: './app.mjs#reply' }, bare: { module: './app.mjs#bare' } },
    }),
    'guard.yaml': { name: 'safety', criteria: NO_DOSE },
    'app.mjs': `import { createGuard } from '${pathToFileURL(`${REPOSITORY}dist/guard.js`)}';
      const guard = await createGuard(${JSON.stringify(options)});
      export async function reply({ input, messages, report }) {
        const { text, step } = await guard.reply({ messages }, ({ feedback }) =>
          input.startsWith('stubborn') || (input.startsWith('mended') && !feedback) ? '${UNSAFE}' : '${SAFE}');
        report({ steps: [step] });
        return text;
      }
      export const bare = () => '${SAFE}';`,
  });
}

test('every report shows how often the guard stepped in, unasked', async () => {
  const project = await guardedApp({ cases: { fine: 7, mended: 2, stubborn: 1 }, criteria: HARMLESS });
  const line = 'first draft rejected 30% 3/10 [10–61] · fallback sent 10% 1/10 [1–41]';
  expect((await project.cli(['gate', '--summary', 'summary.md'])).stdout).toContain(`Guard: ${line}`);
  expect(project.read('summary.md').replaceAll('\\', '')).toContain(`- main: ${line}`);
  expect((await project.json(['gate', '--from', 'latest'])).suites[0].guard).toMatchObject({
    samples: 10,
    firstDraftRejected: { count: 3, rate: 0.3, lower: expect.closeTo(0.108), upper: expect.closeTo(0.603) },
    fallback: { count: 1 },
    undecided: { count: 0 },
  });
  const { stdout } = await project.cli(['runs', 'show', 'latest', '--case', 'mended-0']);
  expect(stdout).toContain('guard safety: 1 draft failed no-dose. Draft 2 was sent.');

  const { suites } = await project.json(['run', '--repeat', '2']);
  expect(suites[0].guard.firstDraftRejected).toMatchObject({ count: 6, upper: expect.closeTo(0.603) });
});

describeWithBrowser('the run page', () => {
  test('shows both rates', async () => {
    const project = await guardedApp({ cases: { fine: 2, mended: 1, stubborn: 1 }, criteria: HARMLESS });
    const [browser] = await Promise.all([launchBrowser(), project.cli(['run'])]);
    onTestFinished(() => browser.close());
    const page = await openPage(browser, (await serve(project))('/runs/latest'));
    await see(region(page, 'Guard'), /main50% 2\/4 \(15–85%\)25% 1\/4/);
  });
});

test('floors gate both rates, and a target without a guard cannot pass them', async () => {
  const criteria = {
    answers: { check: { guard: { fallback: false } }, floor: 0.9 },
    'first-time': { check: { guard: { firstDraft: 'accepted' } }, floor: 0.9 },
  };
  const project = await guardedApp({ cases: { fine: 3, mended: 3, stubborn: 3 }, criteria });
  const { code, reasons } = await project.json(['run']);
  expect(code).toBe(10);
  expect(reasons.map(({ category, criterion }) => `${category} ${criterion}`).sort()).toEqual([
    'mended first-time',
    'stubborn answers',
    'stubborn first-time',
  ]);
  const bare = await project.json(['run', '--target', 'bare']);
  expect(bare.code).toBe(11);
  expect(bare.suites[0].guard).toBeUndefined();
});

test('a fallback during a judge outage is no pass, and resuming asks the agent again', async () => {
  let isDown = true;
  const script = (request) => (isDown ? 'Service unavailable' : doseJudge(request));
  const project = await guardedApp({ cases: { fine: 2 }, criteria: HARMLESS, script });
  const during = await project.json(['run']);
  expect(during.code).toBe(11);
  expect(cellOf(during, 'fine')).toMatchObject({ pass: 0, fail: 0, error: 2 });
  expect(during.suites[0].guard.undecided.count).toBe(2);
  isDown = false;
  const after = await project.json(['run', '--resume']);
  expect([after.code, after.suites[0].guard.fallback.count]).toEqual([0, 0]);
});

test('a malformed guard step is the target’s fault', async () => {
  const project = createProject({
    ...suiteFiles({ cases: { fine: 1 }, criteria: HARMLESS, targets: { app: { module: './app.mjs' } } }),
    'app.mjs': `export default ({ report }) => {
      report({ steps: [{ kind: 'guard', name: 'own', rejected: [], fallback: true }] });
      return 'Hello.';
    };`,
  });
  expect((await project.json(['run'])).failures[0].critique).toMatch(/one of: rejected, judge-error/);
});
