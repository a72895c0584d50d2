import { execFile } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commandReference } from '../../scripts/command-reference.js';
import { createProgram } from '../../src/cli/program.ts';
import { configSchema } from '../../src/project/schema/config.ts';
import { hazardLogSchema } from '../../src/project/schema/hazard-log.ts';
import { rubricSchema } from '../../src/project/schema/rubric.ts';
import { taxonomySchema } from '../../src/project/schema/taxonomy.ts';
import { CLI, createProject, REPOSITORY } from '../support/project.js';
import { blocksIn, FENCED, pages, read, tracked } from './pages.js';

test('every link leads to a file and a heading, and the README lists every page', () => {
  const anchorsOf = (page) =>
    [
      ...read(page)
        .replace(FENCED, '')
        .matchAll(/^#+ (.*)/gm),
    ].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(FENCED, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([link, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      const isSound = existsSync(join(REPOSITORY, file)) && (!anchor || anchorsOf(file).includes(anchor));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(tracked('docs/*.md').filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test('every command that the manual or a message names exists, with its flags', () => {
  const program = createProgram();
  function faultIn(line) {
    const words = line.replace(/"[^"]*"|'[^']*'/g, 'VALUE').split(/\s+/);
    const path = [program];
    for (const word of words) {
      const next = path.at(-1).commands.find((command) => command.name() === word);
      if (!next) break;
      path.push(next);
    }
    const operand = words[path.length - 1];
    if (path.at(-1).commands.length > 0 && /^[a-z]/.test(operand ?? '')) return operand;
    // A default subcommand's flags may follow its parent.
    const known = [...path, ...path.at(-1).commands].flatMap(({ options }) =>
      options.map(({ long }) => long),
    );
    return words
      .map((word) => /^--[a-z-]+/.exec(word)?.[0])
      .find((flag) => flag && flag !== '--help' && !known.includes(flag));
  }
  const lines = [...pages, ...tracked('src', 'web/src', 'packs/*.yaml')].flatMap((file) =>
    [...read(file).matchAll(/(?:`|^|npx )countersign ([^`\n#|&\\$]*)/gm)].map(([, line]) => ({ file, line })),
  );
  // The manual often leaves out the program's name, as in `gate --from`.
  const names = program.commands.map((command) => command.name()).join('|');
  for (const file of pages)
    for (const [, line] of read(file).matchAll(new RegExp(`(?<=[ (|])\`((?:${names}) [^\`\n]*)\``, 'g')))
      lines.push({ file, line });
  expect(lines.length).toBeGreaterThan(400);
  expect(lines.filter(({ line }) => faultIn(line))).toEqual([]);
  expect(['gate --agianst x', 'token create x'].map(faultIn)).toEqual(['--agianst', 'create']);
});

test('no page starts the command by its file, whose messages would name a program that is not on the PATH', () => {
  expect(pages.filter((page) => read(page).includes('dist/cli.js'))).toEqual([]);
});

test('the command reference is the program’s own; `npm run docs` writes it again', () => {
  expect(read('docs/commands.md')).toBe(commandReference(createProgram()));
});

test('every example of a configuration, rubric, taxonomy or hazard log is a valid one, or a part of one', () => {
  const inRubric = (criteria) => ({ name: 'example', criteria });
  const readings = (value) => [
    [configSchema, value],
    [configSchema, { suites: { main: { cases: 'cases.csv', rubrics: [], ...value } } }],
    [rubricSchema, { name: 'example', ...value }],
    [rubricSchema, inRubric(value)],
    [rubricSchema, inRubric({ example: value })],
    [taxonomySchema, value],
    [hazardLogSchema, value],
  ];
  const examples = pages
    .flatMap((page) => blocksIn(page, 'yaml').map((code) => ({ page, code, value: parse(code) })))
    // The others are cases, which may have any column, and steps of a workflow.
    .filter(({ value }) => !Array.isArray(value) && !value.id);
  expect(examples.length).toBeGreaterThan(30);
  const invalid = examples.filter(
    ({ value }) => !readings(value).some(([schema, whole]) => schema.safeParse(whole).success),
  );
  expect(invalid.map(({ page, code }) => `${page}\n${code}`)).toEqual([]);
});

test('getting started, word for word after the install, blocks one change and passes the next', async () => {
  const home = createProject({
    passphrase: 'correct horse battery',
    '.gitconfig': '[user]\nname = Tester\nemail = tester@example.org\n',
    // It stands in for the installed package, and for the person who types the passphrase.
    'bin/npx': `#!/bin/bash
      shift
      [[ $1 == sign* ]] && set -- "$@" --passphrase-file ~/passphrase
      "${process.execPath}" "${CLI}" "$@" >> ~/output 2>&1
      echo "$1 $?"`,
  });
  chmodSync(home.path('bin/npx'), 0o755);
  const { directory } = createProject();
  const steps = ['git init -qb main', ...blocksIn('docs/getting-started.md', 'sh').slice(1)].join('\n');
  const env = { HOME: home.directory, PATH: `${home.path('bin')}:${process.env.PATH}` };
  const { stdout } = await promisify(execFile)('bash', ['-ec', steps], { cwd: directory, env });
  expect(stdout.match(/^[a-z]+ \d+$/gm), home.read('output')).toEqual([
    'init 0',
    'doctor 0',
    'run 0',
    'run 0',
    'signer 0',
    'sign 0',
    'gate 10',
    'gate 0',
    'evidence 0',
    'init 0',
    'run 0',
  ]);
});
