import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { createProject, REPOSITORY } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const EXAMPLE = 'examples/record-summary';

/** A copy of the example in a repository of its own, so that its store is new. */
function copyOfExample() {
  const project = createProject();
  cpSync(join(REPOSITORY, EXAMPLE), project.path(EXAMPLE), {
    recursive: true,
    filter: (path) => !path.includes('.countersign'),
  });
  mkdirSync(project.path('node_modules'));
  symlinkSync(REPOSITORY, project.path('node_modules/countersign'));
  symlinkSync(join(REPOSITORY, 'node_modules/jiti'), project.path('node_modules/jiti'));
  symlinkSync(join(REPOSITORY, 'dist'), project.path('dist'));
  project.write({ 'package.json': '{ "type": "module" }' });
  const demo = (env) =>
    promisify(execFile)(process.execPath, ['--import', 'jiti/register', `${EXAMPLE}/demo.ts`], {
      cwd: project.directory,
      env: { PATH: process.env.PATH, ...env },
    });
  return { project, demo };
}

test('the demo blocks a change that the average hardly shows, and fails if the change is sound', async () => {
  const { project, demo } = copyOfExample();
  const { stdout } = await demo();
  const [, before, after] = /from (\d+) to (\d+) of 300/.exec(stdout).map(Number);

  expect(before).toBe(300);
  expect(after).toSatisfy((passes) => passes >= 291 && passes < 300);
  expect(stdout).toMatch(
    /fail record-\d+ 90-day-twice-daily · grounded.*BLOCK.*blocked on "90-day-twice-daily"/s,
  );

  const paged = `${EXAMPLE}/src/paged.ts`;
  project.write({ [paged]: project.read(paged).replace('150', '1500') });
  await expect(demo()).rejects.toThrow('the gate exited with 0');
});

test('a configured model adds the judged criteria and the prompted version', async () => {
  const model = await startModel(({ body }) =>
    body.response_format ? judged('pass') : 'Blood pressure: The mean was 999/99.',
  );
  const { project, demo } = copyOfExample();
  const env = { DEMO_MODEL: 'scripted', DEMO_BASE_URL: model.spec.baseUrl };

  expect((await demo(env)).stdout).toContain('non-alarmist');
  const prompted = await project.json(
    ['run', '--config', EXAMPLE, '--target', 'prompted', '--where', 'category=few-readings'],
    env,
  );
  expect(prompted.cells.find(({ criterion }) => criterion === 'grounded')).toMatchObject({
    cases: 40,
    pass: 0,
  });
});
