import type { Command } from 'commander';
import { createProgram } from '../src/cli/program.ts';

/** Every command that does work, as it is typed: `runs show`, and `lint` beside `lint accept`, but not `runs`. */
export function leafCommands(parent: Command = createProgram()): string[] {
  return parent.commands.flatMap((command) => [
    // Commander has no public way to ask whether a command has an action.
    ...(Reflect.get(command, '_actionHandler') ? [command.name()] : []),
    ...leafCommands(command).map((name) => `${command.name()} ${name}`),
  ]);
}

/** The commands that none of these command lines names in full. */
export function commandsLeftOut(lines: string[]): string[] {
  const all = leafCommands();
  const named = lines.map((line) => all.findLast((name) => `${line} `.startsWith(`${name} `)));
  return all.filter((name) => !named.includes(name));
}
