import { type Command, Option } from 'commander';
import type { GenerateOptions } from '../../improve/generate/generate.ts';
import { concurrencyOption, modelOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { segmentValue, wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentGeneration } from '../present/generation.ts';

const DEFAULT_CALLS = 20;

export function addGenerate(program: Command): void {
  const command = program
    .command('generate')
    .description('have a model write draft cases for the gaps in a suite’s coverage')
    .option('--suite <name>', 'the suite, where there are several')
    .addOption(
      new Option('--kind <kind>', 'fixed cases or simulation briefs (default: as most of the suite)').choices(
        ['fixed', 'brief'],
      ),
    )
    .option('--where <segment=value>', 'only these combinations (repeatable)', segmentValue)
    .option('--per-cell <n>', 'the most drafts for one combination', wholeNumber(1, 100_000))
    .option('--max-calls <n>', 'the budget of calls to the model', wholeNumber(1, 100_000), DEFAULT_CALLS)
    .addOption(modelOption('writes'))
    .addOption(concurrencyOption())
    .option('--dry-run', 'say what would be written and sent, and call nothing')
    .action((flags: GenerateOptions) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          const { generate } = await import('../../improve/generate/generate.ts');
          return generate(workspace, flags);
        }),
        presentGeneration,
      ),
    );
}
