import { type Command, Option } from 'commander';
import type { EvaluationOptions } from '../gate/options.ts';
import { concurrencyOption, suitesOption, targetOption } from './flags.ts';
import { amount, segmentValue, wholeNumber } from './parse-values.ts';

export type EvaluationFlags = Omit<EvaluationOptions, 'suites'> & { suite?: string[] };

/** The flags that choose cases. Hidden where a command takes them only to explain why it refuses them. */
export function addSelectionFlags(command: Command, { hidden = false } = {}): Command {
  const options = [
    new Option('--profile <name>', 'a named choice of suites and caps'),
    suitesOption(),
    new Option('--where <segment=value>', 'only these cases; * stands for any text (repeatable)').argParser(
      segmentValue,
    ),
    new Option('--only-failing [run]', 'only the cases that did not pass in that run, or the latest'),
  ];
  for (const option of options) command.addOption(option.hideHelp(hidden));
  return command;
}

export function addExecutionFlags(command: Command): Command {
  return command
    .addOption(concurrencyOption())
    .option('--no-cache', 'neither read nor write cached model answers')
    .option('--max-cost <dollars>', 'stop, resumably, at this cost', amount)
    .option('--max-calls <n>', 'stop, resumably, at this many target calls', wholeNumber(1, 1e9))
    .option('--name <name>', 'a name to find the run by')
    .option('--note <text>', 'what this run tries');
}

/** For a command that evaluates one target. */
export function addTargetFlags(command: Command): Command {
  return addExecutionFlags(command)
    .addOption(targetOption())
    .option('--resume [run]', 'continue that run, or the latest');
}

export function optionsOf<Flags extends EvaluationFlags>({ suite, ...flags }: Flags) {
  return { ...flags, suites: suite };
}

export function repeatOption(): Option {
  return new Option('--repeat <n>', 'samples for each case').argParser(wholeNumber(1, 1000));
}
