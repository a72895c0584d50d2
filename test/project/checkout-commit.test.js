import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { checkoutCommit } from '../../src/project/git/checkout-commit.ts';
import { codeVersion } from '../../src/project/git/code-version.ts';
import { createRepository, git } from '../support/git.js';
import { describeWith } from '../support/needs.js';
import { createProject } from '../support/project.js';

let temporary;
beforeEach(() => {
  temporary = createProject();
  vi.stubEnv('TMPDIR', temporary.directory);
});
afterEach(() => vi.unstubAllEnvs());

const IGNORE = { '.gitignore': 'node_modules\n.venv\n.env\ndist\n' };
const script = (source) => [process.execPath, '-e', source];
const MARK = script("fs.writeFileSync('installed', ''); console.log('done')");
const read = ({ directory }, name) => readFileSync(join(directory, name), 'utf8');
const evaluate = (cwd, source) =>
  execFileSync(process.execPath, ['-p', source], { cwd, encoding: 'utf8' }).trim();

function checkOut(
  directory,
  { ref = 'main', onOutput = () => {}, signal = new AbortController().signal, ...config } = {},
) {
  return checkoutCommit({ directory, config: { targets: {}, ...config } }, ref, onOutput, signal);
}

function link(project, name, target) {
  mkdirSync(dirname(project.path(name)), { recursive: true });
  symlinkSync(target, project.path(name));
}

function expectNothingLeft(repository) {
  expect(repository.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(readdirSync(temporary.directory).filter((name) => name.includes('checkout'))).toEqual([]);
}

test('runs the old commit’s workspace packages with today’s libraries and .env', async () => {
  const repository = createRepository({
    ...IGNORE,
    'package-lock.json': '{}',
    'apps/coach/app.js': "module.exports = [require('@own/rules'), require('library')].join()",
    'packages/rules/index.js': "module.exports = 'old'",
  });
  const version = await codeVersion(repository.directory, []);
  repository.write({
    'packages/rules/index.js': "module.exports = 'new'",
    'node_modules/library/index.js': "module.exports = 'library'",
    'apps/coach/.env': 'KEY=1',
  });
  link(repository, 'node_modules/@own/rules', '../../packages/rules');
  const checkout = await checkOut(repository.path('apps/coach'));
  expect(checkout.commit).toBe(repository.git('rev-parse', 'main'));
  expect(evaluate(checkout.directory, "require('./app.js')")).toBe('old,library');
  expect(read(checkout, '.env')).toBe('KEY=1');
  expect(await codeVersion(checkout.directory, [])).toBe(version);
  await checkout.remove();
  await checkout.remove();
  expectNothingLeft(repository);
  expect(evaluate(repository.path('apps/coach'), "require('./app.js')")).toBe('new,library');
});

test('runs no hook, and leaves the index alone when called from one', async () => {
  const repository = createRepository({ 'app.js': 'old' });
  repository.write({
    '.git/hooks/post-checkout': `#!/bin/sh\ntouch ${repository.path('ran')}`,
    'app.js': 'new',
  });
  chmodSync(repository.path('.git/hooks/post-checkout'), 0o755);
  repository.git('add', 'app.js');
  vi.stubEnv('GIT_INDEX_FILE', repository.path('.git/index'));
  expect(read(await checkOut(repository.directory), 'app.js')).toBe('old');
  expect(repository.git('status', '--short')).toBe('M  app.js');
});

test('checks out submodules as that commit pinned them', async () => {
  const repository = createRepository();
  const library = createRepository({ 'lib.js': 'old' });
  repository.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.directory, 'vendor');
  repository.commit();
  repository.write({ 'vendor/lib.js': 'new' });
  const checkout = await checkOut(repository.directory);
  expect(read(checkout, 'vendor/lib.js')).toBe('old');
  await checkout.remove();
  expectNothingLeft(repository);
  expect(git(repository.path('vendor'), 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(git(repository.path('vendor'), 'status', '--short')).toBe('M lib.js');
});

test('in a shallow clone, the fetch that it advises makes main available', async () => {
  const origin = createRepository({ 'app.js': 'old' });
  origin.git('checkout', '-qb', 'feature');
  origin.commit({ 'app.js': 'new' });
  const { directory } = createProject();
  git(directory, 'clone', '-q', '--depth=1', `file://${origin.directory}`, '.');
  const { message } = await checkOut(directory).catch((error) => error);
  git(directory, ...message.match(/shallow clone.*`git (fetch [^`]+)`/)[1].split(' '));
  expect(read(await checkOut(directory), 'app.js')).toBe('old');
});

test('refuses an option as a reference, and a commit from before the project', async () => {
  const repository = createRepository();
  repository.write({ 'evals/a': '' });
  await expect(checkOut(repository.directory, { ref: '--all' })).rejects.toThrow('not a git reference');
  await expect(checkOut(repository.path('evals'))).rejects.toThrow('has no folder evals');
  expectNothingLeft(repository);
});

test('runs setup only once the lock file differs, and refuses where it cannot tell how', async () => {
  const repository = createRepository({ ...IGNORE, 'yarn.lock': '1', 'node_modules/a/index.js': '' });
  expect(readdirSync((await checkOut(repository.directory, { setup: MARK })).directory)).not.toContain(
    'installed',
  );
  repository.write({ 'yarn.lock': '2' });
  let output = '';
  const checkout = await checkOut(repository.directory, {
    setup: MARK,
    onOutput: (text) => {
      output += text;
    },
  });
  expect(readdirSync(checkout.directory).sort()).toEqual(['.git', '.gitignore', 'installed', 'yarn.lock']);
  expect(output).toMatch(/\ndone\n$/);
  await expect(checkOut(repository.directory)).rejects.toThrow(/yarn.lock differs.*setup:/);
});

test('runs setup for a target that has to be built', async () => {
  const repository = createRepository({ ...IGNORE, 'dist/app.js': '' });
  const checkout = await checkOut(repository.directory, {
    setup: MARK,
    targets: { app: { module: 'dist/app.js#reply' } },
  });
  expect(readdirSync(checkout.directory)).toContain('installed');
});

test('installs from a changed package-lock.json unasked, and overlooks another product’s', async () => {
  const packages = {
    '': { dependencies: { a: 'file:a' } },
    a: {},
    'node_modules/a': { resolved: 'a', link: true },
  };
  const repository = createRepository({
    ...IGNORE,
    'coach/package.json': JSON.stringify(packages['']),
    'coach/package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    'coach/a/package.json': '{}',
    'coach/a/index.js': "module.exports = 'installed'",
    'site/yarn.lock': '1',
  });
  repository.write({
    'coach/package-lock.json': '{}',
    'coach/node_modules/b': '',
    'site/yarn.lock': '2',
    'site/node_modules/c': '',
  });
  const { directory } = await checkOut(repository.path('coach'));
  expect(evaluate(directory, "require('a')")).toBe('installed');
  expect(existsSync(join(directory, '../site/node_modules'))).toBe(false);
});

test('leaves nothing behind when setup fails or is aborted', async () => {
  const repository = createRepository({ 'yarn.lock': '1' });
  repository.write({ 'yarn.lock': '2' });
  await expect(checkOut(repository.directory, { setup: script('process.exit(3)') })).rejects.toThrow(
    'exit code 3',
  );
  await expect(checkOut(repository.directory, { setup: ['./absent'] })).rejects.toThrow('ENOENT');
  const controller = new AbortController();
  // The shell's child holds the output open, so this ends only if the whole group is stopped.
  const setup = ['sh', '-c', 'sleep 600 & echo started; wait'];
  const onOutput = (text) => text === 'started\n' && controller.abort(new Error('Stopped.'));
  await expect(
    checkOut(repository.directory, { setup, onOutput, signal: controller.signal }),
  ).rejects.toThrow('Stopped.');
  expectNothingLeft(repository);
});

test('removes a killed run’s checkout, but not one in use', async () => {
  const repository = createRepository({ 'app.js': '' });
  const ended = spawnSync('git', ['--version']).pid;
  repository.git('worktree', 'add', '--detach', temporary.path(`countersign-checkout-${ended}-abcdef/coach`));
  const first = await checkOut(repository.directory);
  const second = await checkOut(repository.directory);
  expect(read(first, 'app.js')).toBe('');
  await Promise.all([first.remove(), second.remove()]);
  expectNothingLeft(repository);
});

describeWith('python3', spawnSync('python3', ['--version']).status === 0, 'Python environments', () => {
  const python = (cwd, source) =>
    execFileSync('.venv/bin/python', ['-c', source], { cwd, encoding: 'utf8' }).trim();

  test('are reused, unless today’s code is installed in them', async () => {
    const repository = createRepository({ ...IGNORE, 'requirements.txt': '', 'src/coach.py': '' });
    execFileSync('python3', ['-m', 'venv', '--without-pip', repository.path('.venv')]);
    const library = python(
      repository.directory,
      'import site, os; print(os.path.relpath(site.getsitepackages()[0]))',
    );
    repository.write({ [`${library}/library.py`]: 'print("library")' });
    expect(python((await checkOut(repository.directory)).directory, 'import library')).toBe('library');

    const shared = { targets: { app: { command: [repository.path('.venv/bin/python'), 'agent.py'] } } };
    await checkOut(repository.directory, shared);
    repository.write({ [`${library}/__editable__.coach.pth`]: `${repository.path('src')}\n` });
    await expect(checkOut(repository.directory)).rejects.toThrow(".venv has today's code installed");
    await expect(checkOut(repository.directory, shared)).rejects.toThrow("imports today's code");
    expect(readdirSync((await checkOut(repository.directory, { setup: MARK })).directory)).not.toContain(
      '.venv',
    );
  });
});
