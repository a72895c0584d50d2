import { type Command, Option } from 'commander';
import type { OptimizeOptions } from '../../improve/optimize/optimize.ts';
import { concurrencyOption, modelOption, targetOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { amount, each, wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentOptimization } from '../present/optimization.ts';
import { oneLine } from '../terminal.ts';

type Flags = Omit<OptimizeOptions, 'prompts' | 'onNotice'> & { prompt?: string[] };

const FIXED_AT_THE_START = ['target', 'suite', 'keep', 'prompt', 'model', 'splitSize'];

export function addOptimize(program: Command): void {
  const command = program
    .command('optimize')
    .description('search for prompts that raise a suite’s optimizing criterion, and offer a diff')
    .addOption(targetOption())
    .option('--suite <name>', 'the suite whose optimizing criterion to raise')
    .option('--prompt <name>', 'a declared prompt that may change (repeatable)', each(String))
    .option('--keep <suite>', 'another suite that must not get worse (repeatable)', each(String))
    .addOption(modelOption('rewrites prompts'))
    .option('--max-calls <n>', 'the budget of calls to the target and that model', wholeNumber(1, 1e9))
    .option('--max-cost <dollars>', 'the budget in US dollars', amount)
    .option(
      '--split-size <n>',
      'the most cases of a suite in each split (default: 200)',
      wholeNumber(1, 100_000),
    )
    .addOption(concurrencyOption())
    .addOption(
      new Option('--resume [run]', 'continue that optimisation, or the latest').conflicts(FIXED_AT_THE_START),
    )
    .action(({ prompt, ...flags }: Flags) =>
      perform(
        command,
        inWorkspace(async (workspace, { onNotice }) => {
          const { optimize } = await import('../../improve/optimize/optimize.ts');
          return optimize(workspace, {
            ...flags,
            prompts: prompt,
            onNotice: (notice) => onNotice(oneLine(notice)),
          });
        }),
        presentOptimization,
      ),
    );
}
