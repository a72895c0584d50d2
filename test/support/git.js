import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { createProject } from './project.js';

/** Runs git with none of the machine's settings, and returns its trimmed output. */
export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Engineer', '-c', 'user.email=engineer@example.test'];
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A project with its files committed on `main`. `commit(files)` writes, commits all and returns the hash. */
export function createRepository(files = {}) {
  const project = createProject();
  const run = (...args) => git(project.directory, ...args);
  const commit = (changes = {}) => {
    project.write(changes);
    run('add', '-A');
    run('commit', '-q', '--allow-empty', '-m', 'Change');
    return run('rev-parse', 'HEAD');
  };
  run('init', '-q', '-b', 'main');
  commit(files);
  return { ...project, git: run, commit };
}
