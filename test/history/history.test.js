import { expect, test } from 'vitest';
import { storedBytes } from '../ingest/support.js';
import { casesCsv, commitAll, eventually, git, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const APP = `import { appendFileSync } from 'node:fs';
export default ({ prompts }) => { appendFileSync('app.log', 'called\\n'); return prompts.coach; };`;

function trackedProject(overrides) {
  const project = createProject({
    'app.mjs': APP,
    'coach.md': 'Be brief.\nBe kind.\n',
    '.gitignore': 'app.log\n',
    ...suiteFiles({
      targets: { app: { module: './app.mjs', prompts: { coach: 'coach.md' }, options: { tone: 'calm' } } },
      cases: { a: 3 },
      criteria: { kind: { check: { contains: 'kind' }, role: 'optimize' } },
      ...overrides,
    }),
  });
  git(project.directory, 'init', '-b', 'main');
  commitAll(project.directory, 'Start');
  return project;
}

test('a run records its name, note, author and commit, and `runs` lists, shows and diffs them', async () => {
  const project = trackedProject();
  expect((await project.cli(['runs'])).stdout).toContain('There are no runs');
  const first = await project.json(['run', '--name', 'first', '--note', 'As shipped'], {
    COUNTERSIGN_USER: 'engineer',
  });
  project.write({
    'coach.md': 'Be brief.\nBe blunt.\n',
    'cases.csv': casesCsv({ a: 4 }).replace(',a-1\n', ',reworded\n').replace('a-0,a,a-0\n', ''),
    'countersign.yaml': project.read('countersign.yaml').replace('calm', 'firm'),
  });
  const second = await project.json(['run']);

  const commit = git(project.directory, 'rev-parse', 'HEAD');
  expect((await project.json(['runs'])).runs).toMatchObject([
    { run: { id: second.run, git: { commit, dirty: true } }, verdict: 'pass' },
    {
      run: {
        id: first.run,
        name: 'first',
        note: 'As shipped',
        createdBy: 'engineer',
        git: { commit, branch: 'main', dirty: false },
      },
    },
  ]);
  expect((await project.cli(['runs'])).stdout).toMatch(/kind 0% 0\/3.*\n.*kind 100% 3\/3 \[43–100\] +first/);
  expect((await project.cli(['runs', 'show', 'first'])).stdout).toMatch(
    /100% 3\/3.*Note +As shipped.*Prompts +coach \(coach.md\)/s,
  );

  const diff = await project.json(['runs', 'diff', 'first']);
  expect(diff.files).toMatchObject([
    { kind: 'prompt', name: 'coach', patch: expect.stringContaining(' Be brief.\n-Be kind.\n+Be blunt.') },
  ]);
  expect(diff.cases).toEqual([{ suite: 'main', added: ['a-3'], removed: ['a-0'], edited: ['a-1'] }]);
  expect((await project.cli(['runs', 'diff', 'first'])).stdout).toContain('option tone: calm → firm');
  expect((await project.cli(['runs', 'diff', 'first', 'first'])).stdout).toContain('The same versions');
});

test('restores an earlier prompt, but never over uncommitted work', async () => {
  const project = trackedProject();
  await project.cli(['run', '--name', 'good']);
  project.write({ 'coach.md': 'A draft.\n' });
  expect(await project.cli(['runs', 'restore', 'good'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not committed'),
  });
  expect(project.read('coach.md')).toBe('A draft.\n');

  const { prompts } = await project.json(['runs', 'restore', 'good', '--force']);
  expect([project.read('coach.md'), project.read(prompts[0].copy)]).toEqual([
    'Be brief.\nBe kind.\n',
    'A draft.\n',
  ]);

  project.write({ 'coach.md': 'Committed.\n' });
  commitAll(project.directory, 'Change the prompt');
  expect((await project.cli(['runs', 'restore', 'good', '--prompt', 'coach'])).code).toBe(0);
  expect(project.read('coach.md')).toBe('Be brief.\nBe kind.\n');
});

test('pruning spares named runs and standing failures, and leaves no trace of the rest', async () => {
  const judge = await startModel(({ prompt }) =>
    judged('pass', prompt.includes('canary') ? 'About the canary.' : 'Fine.'),
  );
  const criteria = {
    kind: { check: { contains: 'kind' }, role: 'critical' },
    fine: { judge: 'Is it fine?' },
  };
  const project = trackedProject({ models: { judge: judge.spec }, criteria });
  const runWith = async (files, ...args) => {
    project.write({ 'cases.csv': casesCsv({ a: 3 }), 'coach.md': 'Be kind.', ...files });
    return (await project.json(['run', ...args])).run;
  };
  const doomed = await runWith({
    'cases.csv': `${casesCsv({ a: 3 })}b,b,canary question\n`,
    'coach.md': 'Be kind to the canary.',
  });
  const named = await runWith({}, '--name', 'keep');
  const failing = await runWith({ 'coach.md': 'Be blunt.' });
  const newest = await runWith({});
  const storedText = () => storedBytes(project);

  expect((await project.cli(['runs', 'prune'])).code).toBe(2);
  expect(await project.json(['runs', 'prune', '--older-than', '1'])).toMatchObject({ deleted: [] });
  expect(await project.json(['runs', 'prune', '--keep-newest', '1', '--dry-run'])).toMatchObject({
    deleted: [doomed],
  });
  expect(storedText()).toContain('canary');

  expect(await project.json(['runs', 'prune', '--keep-newest', '1'])).toMatchObject({
    deleted: [doomed],
    spared: [{ run: failing }, { run: named }],
  });
  expect(storedText()).not.toMatch(new RegExp(`canary|${doomed}`));
  expect((await project.cli(['export', newest])).stdout.trim().split('\n')).toHaveLength(3);
  expect(await project.json(['runs', 'prune', 'keep'])).toMatchObject({ deleted: [named] });
});

test('--watch runs again when a prompt changes, not when the target logs, and survives a broken file', async () => {
  const project = trackedProject();
  const { child, output, finished } = project.start(['run', '--watch']);
  const waits = () => output.stdout.split('Watching').length - 1;
  await eventually(() => waits() === 1);

  const rubric = project.read('rubric.yaml');
  project.write({ 'rubric.yaml': 'criteria: [' });
  await eventually(() => waits() === 2);
  expect(output.stderr).toContain('rubric.yaml');
  project.write({ 'coach.md': 'Be blunt.', 'rubric.yaml': rubric });
  await eventually(() => /0% 0\/3.*Watching/s.test(output.stdout));

  child.kill('SIGINT');
  expect((await finished).code).toBe(0);
  expect((await project.json(['runs'])).total).toBe(2);
});
