import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, REPOSITORY } from '../support/project.js';

const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });
const good = file('passed', 'passed', 'passed');

test.each([
  ['every test passes', 0, [good], '2 passed, 0 failed', 0],
  ['a test is skipped', 0, [good, file('passed', 'skipped')], '2 passed, 1 failed', 1],
  ['a file does not load', 1, [good, file('failed')], '2 passed, 1 failed', 1],
  ['only lint fails', 1, [good], '2 passed, 1 failed', 1],
  ['nothing ran', 0, [], '0 passed, 1 failed', 1],
])('CI’s last line when %s', (_, failedSteps, testResults, line, code) => {
  const report = createProject({ 'report.json': JSON.stringify({ testResults }) }).path('report.json');
  const args = [join(REPOSITORY, '.ci/count-results.js'), failedSteps, report];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([stdout.trim().split('\n').at(-1), status]).toEqual([line, code]);
});
