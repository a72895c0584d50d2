import { rmSync, symlinkSync } from 'node:fs';
import { userInfo } from 'node:os';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { codeVersion, isPaperwork } from '../../src/project/git/code-version.ts';
import { currentUser } from '../../src/project/git/current-user.ts';
import { gitState } from '../../src/project/git/git-state.ts';
import { hasUncommittedChanges } from '../../src/project/git/has-uncommitted-changes.ts';
import { createRepository, git } from '../support/git.js';
import { createProject } from '../support/project.js';

afterEach(() => vi.unstubAllEnvs());

const FILES = {
  'evals/cases/a.yaml': '1',
  'evals/app.js': '1',
  'evals/prompt.md': '1',
  '.gitignore': 'out/\n',
};
const versionOf = (project) => codeVersion(project.path('evals'), [project.path('evals/cases')], isPaperwork);

async function changesVersion(project, files) {
  const before = await versionOf(project);
  project.write(files);
  return (await versionOf(project)) !== before;
}

describe.each([
  ['in git', createRepository],
  ['outside git', createProject],
])('the code version %s', (_, create) => {
  test('follows code and prompts', async () => {
    const project = create(FILES);
    for (const name of ['evals/app.js', 'evals/prompt.md', 'evals/lib/new.py', 'evals/license/check.js']) {
      expect(await changesVersion(project, { [name]: '2' }), name).toBe(true);
    }
  });

  test('ignores excluded files, reports and installed packages', async () => {
    const names = [
      'cases/a.yaml',
      'cases/b.js',
      'README.md',
      'report.xml',
      'run.log',
      'node_modules/a/a.js',
      '.venv/a.py',
    ];
    expect(
      await changesVersion(create(FILES), Object.fromEntries(names.map((name) => [`evals/${name}`, '2']))),
    ).toBe(false);
  });
});

test('of what is in .github, workflows do not count, and code and prompts do', async () => {
  const counts = { 'workflows/ci.yml': false, 'evals/app.js': true, 'prompts/coach.prompt.yml': true };
  const files = Object.keys(counts).map((name) => [`.github/${name}`, '1']);
  const project = createRepository({ ...FILES, ...Object.fromEntries(files) });
  for (const [name, expected] of Object.entries(counts))
    expect(await changesVersion(project, { [`.github/${name}`]: '2' }), name).toBe(expected);
});

test('the code version is the same before and after a commit, and in a clone with other line ends', async () => {
  const repository = createRepository({ ...FILES, 'gone/old.js': '1', 'shared/data.json': '1\n' });
  const first = await versionOf(repository);
  repository.write({ 'shared/data.json': '2\n', 'shared/"odd\\ né\n.py': '1\n', 'out/built.js': '1' });
  symlinkSync('app.js', repository.path('evals/link.js'));
  rmSync(repository.path('gone'), { recursive: true });
  const edited = await versionOf(repository);
  expect(edited).not.toBe(first);
  repository.commit();
  expect(await versionOf(repository)).toBe(edited);
  const clone = createProject();
  git(clone.directory, 'clone', '-q', '-c', 'core.autocrlf=true', repository.directory, '.');
  clone.write({ 'shared/data.json': '2\r\n' });
  expect(await versionOf(clone)).toBe(edited);
});

test('the code version sees edits that git hides: in submodules, assumed unchanged, or in an ignored project', async () => {
  const repository = createRepository(FILES);
  const library = createRepository({ 'lib.js': '1' });
  repository.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.directory, 'vendor');
  repository.commit();
  expect(await changesVersion(repository, { 'vendor/lib.js': '2' })).toBe(true);
  repository.git('update-index', '--assume-unchanged', 'evals/app.js');
  expect(await changesVersion(repository, { 'evals/app.js': '2' })).toBe(true);
  const ignored = createRepository({ ...FILES, '.gitignore': 'evals/\n' });
  expect(await changesVersion(ignored, { 'evals/app.js': '2' })).toBe(true);
});

test('the git state names the commit and branch, and whether code has changed', async () => {
  expect(await gitState(createProject().directory)).toBeNull();
  const repository = createRepository(FILES);
  const state = () => gitState(repository.path('evals'));
  const commit = repository.git('rev-parse', 'HEAD');
  repository.write({ 'report.xml': '' });
  expect(await state()).toEqual({ commit, branch: 'main', dirty: false });
  repository.git('checkout', '-q', '--detach');
  repository.write({ 'new.js': '' });
  expect(await state()).toEqual({ commit, branch: null, dirty: true });
  repository.commit();
  repository.write({ 'evals/prompt.md': '2' });
  expect((await state()).dirty).toBe(true);
});

test('the user comes from the environment, then git, then the system', async () => {
  const repository = createRepository();
  vi.stubEnv('COUNTERSIGN_USER', '')
    .stubEnv('GIT_CONFIG_GLOBAL', '/dev/null')
    .stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  expect(await currentUser(repository.directory)).toBe(userInfo().username);
  repository.git('config', 'user.name', 'Engineer');
  expect(await currentUser(repository.directory)).toBe('Engineer');
  vi.stubEnv('COUNTERSIGN_USER', 'Clinician');
  expect(await currentUser(repository.directory)).toBe('Clinician');
});

test('a file has uncommitted changes unless a commit holds its content', async () => {
  const repository = createRepository({ ...FILES, '-staged.md': '1' });
  repository.write({ 'evals/app.js': '2', 'new.md': '', 'out/ignored.md': '', '-staged.md': '2' });
  repository.git('add', '--', '-staged.md');
  const changed = (name) => hasUncommittedChanges(repository.path(name));
  for (const name of ['evals/app.js', 'new.md', 'out/ignored.md', '-staged.md'])
    expect(await changed(name), name).toBe(true);
  for (const name of ['evals/prompt.md', 'absent.md']) expect(await changed(name), name).toBe(false);
  expect(await hasUncommittedChanges(createProject({ a: '' }).path('a'))).toBe(true);
});
