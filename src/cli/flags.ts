// The flags and arguments that several commands take, so that each is named, limited and explained once.
import { Argument, type Command, Option } from 'commander';
import { UsageError } from '../core/errors.ts';
import { DEFAULT_DAYS } from '../core/production.ts';
import { LARGEST_PANEL, LARGEST_QUEUE } from '../core/review-words.ts';
import { each, valueRule, wholeNumber } from './parse-values.ts';

export const RUN = 'a run’s id or name, or latest';
export const QUEUE = 'a queue’s id or name, or latest';

export const runArgument = () => new Argument('[run]', 'a run’s id or name').default('latest');
export const queueArgument = () => new Argument('[queue]', 'a queue’s id or name').default('latest');

export const targetOption = () => new Option('--target <name>', 'the target (default: the first)');

export const suitesOption = () =>
  new Option('--suite <name>', 'only this suite (repeatable)').argParser(each(String));

export const concurrencyOption = () =>
  new Option('--concurrency <n>', 'calls in flight at once (default: as configured, else 16)').argParser(
    wholeNumber(1, 10_000),
  );

export const modelOption = (does: string) =>
  new Option('--model <name>', `the model that ${does} (default: writer, else judge)`);

export const daysOption = () =>
  new Option('--days <n>', 'how many days back to read')
    .argParser(wholeNumber(1, 36_500))
    .default(DEFAULT_DAYS);

export const limitOption = () =>
  new Option('--limit <n>', 'list at most this many').argParser(wholeNumber(1, 100_000)).default(20);

export const reasonOption = (why: string) =>
  new Option('--reason <text>', `${why}; it goes into git, so leave patient text out`);

export const sheetOption = () => new Option('--sheet <name>', 'the workbook’s sheet');

export const mapOption = () =>
  new Option(
    '--map <values=label>',
    'read these values as this label; may end in " if column=value" (repeatable)',
  ).argParser(each(valueRule));

export const publicUrlOption = () =>
  new Option('--public-url <url>', 'the address at which people open the server').env(
    'COUNTERSIGN_PUBLIC_URL',
  );

/** For a command that draws a review queue. */
export function addQueueFlags(command: Command, largest = LARGEST_QUEUE): Command {
  return command
    .option('--name <name>', 'what reviewers will know it by')
    .option('--size <n>', 'how many items', wholeNumber(1, largest), 50)
    .option('--panel <n>', 'reviewers for each item', wholeNumber(1, LARGEST_PANEL), 1);
}

/** Refuses flags that would do nothing for want of another, as their user expects something of them. */
export function refuseWithout(command: Command, needed: string, dependents: string[]): void {
  const given = command.options
    .filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli')
    .map(({ long }) => long);
  const idle = dependents.find((flag) => given.includes(flag));
  if (idle && !given.includes(needed))
    throw new UsageError(`${idle} does nothing without ${needed}.`, {
      remedy: `Add ${needed}, or leave it out.`,
    });
}
