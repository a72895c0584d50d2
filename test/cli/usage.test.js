import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { UsageError } from '../../src/core/errors.ts';
import { read, tracked } from '../docs/pages.js';
import { createProject } from '../support/project.js';

const within = (command) => [command, ...command.commands.flatMap(within)];
const commands = within(createProgram());
const options = commands.flatMap((command) => command.options);

test.each([
  ['rnu', 'countersign: There is no command "rnu". Did you mean "run'],
  ['runs shwo --case a', 'countersign runs: There is no command "shwo". Did you mean "show"?'],
  ['lint acept', 'countersign lint: There is no command "acept". Did you mean "accept"?'],
  [
    'run --suit a',
    "countersign run: Unknown option '--suit'. Did you mean --suite? See `countersign run --help`.",
  ],
  ['runs --limit 0', 'from 1 to 100000. See `countersign runs list --help`.'],
  ['sign safety', "countersign sign: Required option '--signer <id>' not specified. See"],
  ['overrule r1 --case a --case b --criterion c --pass --reason d', '--case takes one value here'],
  ['gate --target a --target b', '--target takes one value here'],
  ['gate --from r1 --note a', 'cannot be used with'],
  ['align a --approve ,', 'Give one or more'],
  ['tags review --size 5001', 'from 1 to 5000'],
  ['evidence --key-file a.key', '--key-file does nothing without --signer.'],
  ['runs show --judge-prompt', '--judge-prompt does nothing without --case.'],
])('`%s` is refused before any work', async (line, message) => {
  const error = await createProgram()
    .parseAsync(line.split(' '), { from: 'user' })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
});

test('bad usage exits with 2 and one kind of document, whoever finds it', async () => {
  const project = createProject();
  for (const args of [['baseline'], ['run', '--repeat', '0'], ['run']]) {
    const { code, stderr, ...document } = await project.json(args);
    expect([code, document]).toEqual([2, { error: { kind: 'usage', message: expect.any(String) } }]);
    expect(stderr).toContain(`error: ${document.error.message}\n`);
  }
});

test.each([
  ['npm/11.0.0 node/v24.0.0 linux x64', 'npx countersign'],
  ['pnpm/10.0.0 npm/? node/v24.0.0 linux x64', 'pnpm exec countersign'],
  ['yarn/1.22.22 npm/? node/v24.0.0 linux x64', 'yarn countersign'],
  ['other/1.0.0 npm/?', 'countersign'],
])('started by %s, results and errors suggest `%s`', async (agent, launcher) => {
  const project = createProject();
  const env = { npm_config_user_agent: agent, PATH: '' };
  expect((await project.cli(['run'], env)).stderr).toContain(`\`${launcher} init\``);
  const { stdout } = await project.cli(['init', '--config', '$& app'], env);
  expect(stdout).toContain(`\`${launcher} --config '$& app' doctor\``);
});

test('everything is explained, and a flag has one placeholder', () => {
  const parts = commands.flatMap((command) => [...command.options, ...command.registeredArguments]);
  expect(parts.filter(({ description }) => !description).map((part) => part.name())).toEqual([]);
  const differing = options.filter((a) => options.some((b) => a.long === b.long && a.flags !== b.flags));
  expect(differing.map(({ flags }) => flags)).toEqual([]);
});

test('every flag that a remedy names exists', () => {
  const known = ['--help', ...options.map(({ long }) => long)];
  const named = tracked('src').flatMap((file) =>
    [...read(file).matchAll(/remedy:\s*(.*)/g)].flatMap(
      // In backticks it belongs to a whole command line, which may be another program's.
      ([, remedy]) =>
        remedy.replace(/\\`.*?\\`|(?<=')[^']*`.*`/g, '').match(/(?<![\w-])--[a-z][a-z-]+/g) ?? [],
    ),
  );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((flag) => !known.includes(flag))).toEqual([]);
});
