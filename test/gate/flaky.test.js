import { expect, test } from 'vitest';
import { startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

test('tells "always fails" from flaky, and a noisy target from a noisy judge', async () => {
  const replies = {
    'a-0': () => 'broken',
    'a-1': (nth) => (nth % 2 ? 'broken' : 'sound'),
    'a-2': () => 'borderline',
    'a-3': (nth) => (nth === 2 ? 'broken' : 'sound'),
    'a-4': () => 'sound',
  };
  const target = await startTarget((input, nth) => replies[input](nth));
  let borderline = 0;
  const judge = await startModel(({ prompt }) =>
    judged(
      prompt.includes('broken') || (prompt.includes('borderline') && borderline++ % 2) ? 'fail' : 'pass',
    ),
  );
  const project = createProject(
    suiteFiles({
      models: { judge: judge.spec },
      targets: { app: target.spec },
      cases: { a: 5 },
      criteria: { fine: { judge: 'Is it fine?' } },
    }),
  );

  const { code, cases, noneSeen } = await project.json(['flaky']);
  expect({ code, noneSeen }).toEqual({ code: 0, noneSeen: 1 });
  expect(cases).toMatchObject([
    { case: 'a-0', status: 'always-fails', fail: 5 },
    { case: 'a-1', status: 'flaky', noise: 'target', pass: 10, fail: 10 },
    { case: 'a-2', status: 'flaky', noise: 'judge' },
    { case: 'a-3', status: 'occasional', noise: 'target', pass: 19 },
  ]);
  expect(Object.fromEntries(target.seen)).toEqual({ 'a-0': 5, 'a-1': 20, 'a-2': 20, 'a-3': 20, 'a-4': 5 });
  expect((await project.cli(['flaky', '--where', 'category=a'])).stdout).toMatch(
    /a-2 +main +fine +10\/20 \[29–71\] +flaky, noisy judge/,
  );
});
