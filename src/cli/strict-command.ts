import { Command, type Option } from 'commander';
import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/words.ts';

/** Some commands take several of these, so someone who gives two means both, and the last must not win unnoticed. */
const CHOICES = [
  'suite',
  'case',
  'criterion',
  'tag',
  'prompt',
  'role',
  'by',
  'input',
  'out',
  'target',
  'against',
];

/** A command whose parser's errors are like all others: a `UsageError` with a place and a remedy. */
export class StrictCommand extends Command {
  override createCommand(name?: string): Command {
    return new StrictCommand(name);
  }

  override addOption(option: Option): this {
    const name = option.name();
    if (CHOICES.includes(name) && !option.parseArg) {
      option.argParser((text, earlier) =>
        earlier === undefined ? text : this.error(`--${name} takes one value here, and was given two`),
      );
    }
    return super.addOption(option);
  }

  override error(message: string): never {
    // A word that names no subcommand is handed to the default one, which would be blamed for it.
    const group = this.commands.length > 0 ? this : (this.parent ?? this);
    const names = group.commands.map((command) => command.name());
    const [word = '-'] = group.args;
    if (!word.startsWith('-') && !names.includes(word)) {
      throw new UsageError(`There is no command "${word}".`, {
        place: pathOf(group),
        remedy: didYouMean(word, names),
      });
    }
    const problem = message
      .replace(/^(?:error: )?(.)/, (_, first: string) => first.toUpperCase())
      .replace(/\n\((.*)\)$/, '. $1')
      .replace(/[^.?]$/, '$&.');
    throw new UsageError(problem, { place: pathOf(this), remedy: `See \`${pathOf(this)} --help\`.` });
  }
}

function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}
