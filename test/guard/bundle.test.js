import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/project.js';

const IMPORT = /(^(?:import|export) .*from |^import |\bimport\()"([^"]+)"/gm;

/** All the code that an entry could load, lazily too, and the packages that it leaves outside. */
function reachableFrom(entry) {
  const files = new Set([join(REPOSITORY, 'dist', entry)]);
  const packages = new Set();
  let code = '';
  for (const file of files) {
    const source = readFileSync(file, 'utf8');
    code += source;
    for (const [, , name] of source.replace(/^\s*\/?\*.*/gm, '').matchAll(IMPORT)) {
      if (name.startsWith('.')) files.add(join(dirname(file), name));
      else packages.add(name);
    }
  }
  // The bundler heads each module's code with its path.
  const modules = [...code.matchAll(/^\/\/(?:#region)? (\S+\.[cm]?[jt]s)$/gm)].map(([, path]) => path);
  return [...modules, ...packages];
}

const HEAVY = [
  /^src\/store\//,
  /^src\/server\//,
  /^src\/cli\//,
  /kysely/,
  /libsql|node:sqlite/,
  /hono/,
  /commander/,
];

test('the guard can load no database, server, command line or LangChain', () => {
  const [guard, command] = [reachableFrom('guard.js'), reachableFrom('cli.js')];
  expect(guard).toContain('src/grading/open-grader.ts');
  for (const pattern of HEAVY) expect(command).toContainEqual(expect.stringMatching(pattern));
  expect(guard.filter((name) => [...HEAVY, /langchain/].some((pattern) => pattern.test(name)))).toEqual([]);
});

test('its LangGraph node uses the application’s own LangChain', () => {
  const names = reachableFrom('guard-langgraph.js').filter((name) => name.includes('langchain'));
  expect(names.sort()).toEqual(['@langchain/core/messages', '@langchain/core/singletons']);
});

test('importing it touches no global state', () => {
  const script = `
    const state = () => [Reflect.ownKeys(globalThis), process.eventNames(), Object.entries(process.env), Error.stackTraceLimit].flat().map(String);
    const before = state();
    await import('countersign/guard');
    console.log(JSON.stringify(state().filter((item) => !before.includes(item))));`;
  const added = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: REPOSITORY });
  expect(JSON.parse(added)).toEqual([]);
});
