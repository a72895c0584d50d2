// Writes docs/commands.md from the program itself, so that the two cannot differ.
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { createJiti } from 'jiti';

const cell = (text) => text.replaceAll('|', '\\|');

export function commandReference(program) {
  const groups = new Map();
  for (const command of program.commands)
    groups.set(command.helpGroup(), [...(groups.get(command.helpGroup()) ?? []), command]);
  const described = new Map();
  return `${[
    '# Commands',
    'Every command and flag, as `countersign --help` gives them. [Configuration](configuration.md) has the keys of the files.',
    'Exit codes: 0 pass or done, 10 block, 11 inconclusive, 2 bad usage, configuration or input, 1 a fault in Countersign. With `--json`, standard output holds one JSON document, and progress goes to standard error. On an error it is `{ "error": { "kind", "message" } }`, of kind `usage`, `fault` or `interrupted`.',
    'A flag marked `<a,b>` takes a list, with commas or by being repeated. Times are in UTC. Every command takes:',
    ...table(parametersOf(program)),
    ...[...groups].flatMap(([heading, commands]) => [
      `## ${heading.replace(/:$/, '')}`,
      ...commands.flatMap((command) => section(command, described)),
    ]),
  ].join('\n\n')}\n`;
}

/** `described` holds the rows of the sections so far, by a link to each. */
function section(command, described) {
  const names = [];
  for (let each = command; each.parent; each = each.parent) names.unshift(each.name());
  const operands = command.registeredArguments.map(operandOf);
  const description = command.description().replace(/^./, (letter) => letter.toUpperCase());
  // Commander has no public way to ask.
  const isDefault = command.parent._defaultCommandName === command.name();
  const heading = [...names, ...operands].join(' ');
  const rows = parametersOf(command);
  const { link, shared = [] } = mostShared(rows, described) ?? {};
  const own = rows.filter((row) => !shared.includes(row));
  described.set(`[\`${names.join(' ')}\`](#${heading.replace(/[^\w -]/g, '').replaceAll(' ', '-')})`, own);
  const flags = shared.map(({ name }) => `\`${name.split(' ')[0]}\``).join(', ');
  return [
    `### \`${heading}\``,
    `${cell(description)}.${isDefault ? ` \`${command.parent.name()}\` alone does this.` : ''}${link ? ` As for ${link}, it takes ${flags}.` : ''}`,
    ...table(own),
    ...command.commands.flatMap((each) => section(each, described)),
  ];
}

/** The earlier section that describes most of these rows, if they are enough to be worth the jump. */
function mostShared(rows, described) {
  return [...described]
    .map(([link, earlier]) => ({
      link,
      shared: rows.filter((row) => earlier.some((other) => isDeepStrictEqual(row, other))),
    }))
    .filter(({ shared }) => shared.length >= 5)
    .sort((a, b) => b.shared.length - a.shared.length)[0];
}

function operandOf(argument) {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
}

function parametersOf(command) {
  const help = command.createHelp();
  return [
    ...command.registeredArguments.map((argument) => ({
      name: operandOf(argument),
      meaning: help.argumentDescription(argument),
    })),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((option) => ({ name: option.flags, meaning: help.optionDescription(option) })),
  ].filter(({ meaning }) => meaning);
}

function table(rows) {
  if (rows.length === 0) return [];
  const lines = rows.map(({ name, meaning }) => `| \`${cell(name)}\` | ${cell(meaning)} |`);
  return [['| Takes | Meaning |', '| --- | --- |', ...lines].join('\n')];
}

if (process.argv[1] === import.meta.filename) {
  const { createProgram } = await createJiti(import.meta.url).import('../src/cli/program.ts');
  writeFileSync('docs/commands.md', commandReference(createProgram()));
}
