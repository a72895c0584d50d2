import { execFileSync } from 'node:child_process';
import { expect, vi } from 'vitest';
import { startServer } from './servers.js';

/** CSV of `size` cases in each category, with ids such as `dose-3`, whose input is their id. */
export function casesCsv(sizes) {
  const rows = Object.entries(sizes).flatMap(([category, size]) =>
    Array.from({ length: size }, (_, index) => `${category}-${index},${category},${category}-${index}`),
  );
  return `id,category,input\n${rows.join('\n')}\n`;
}

/** The files of a project with one suite, `main`, and one rubric. */
export function suiteFiles({ cases, criteria, suite, signoff, ...config }) {
  return {
    'countersign.yaml': {
      ...config,
      suites: { main: { cases: 'cases.csv', rubrics: ['rubric.yaml'], ...suite } },
    },
    'cases.csv': typeof cases === 'string' ? cases : casesCsv(cases),
    'rubric.yaml': { name: 'rubric', signoff, criteria },
  };
}

/** An `http` target that lasts for one test. `reply(input, nth)` gets how often that input has come before. */
export async function startTarget(reply) {
  const seen = new Map();
  const server = await startServer(async ({ body: { input } }) => {
    const nth = seen.get(input) ?? 0;
    seen.set(input, nth + 1);
    const answer = await reply(input, nth);
    return typeof answer === 'string' ? { body: { text: answer } } : answer;
  });
  return { ...server, seen, spec: { http: server.url, output: 'text' } };
}

export const cellOf = ({ cells }, category, criterion) =>
  cells.find((cell) => cell.category === category && (!criterion || cell.criterion === criterion));

export const kindsOf = (reasons) => reasons.map(({ kind }) => kind);

export const eventually = (condition) =>
  vi.waitFor(() => expect(condition()).toBe(true), { timeout: 60_000, interval: 10 });

export function git(directory, ...args) {
  const identity = [
    '-c',
    'user.name=Engineer',
    '-c',
    'user.email=engineer@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  return execFileSync('git', [...identity, ...args], {
    cwd: directory,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

export function commitAll(directory, message) {
  git(directory, 'add', '-A');
  git(directory, 'commit', '-m', message);
}
