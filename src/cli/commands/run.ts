import { type Command, Option } from 'commander';
import { addSelectionFlags, addTargetFlags, type EvaluationFlags, optionsOf, wholeNumber } from '../flags.ts';
import { perform } from '../perform.ts';
import { presentEvaluation, withPermittedText } from '../present/evaluation.ts';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run and grade, applying critical criteria, floors and budgets');
  addTargetFlags(addSelectionFlags(command))
    .option('--repeat <k>', 'samples for each case', wholeNumber(1, 1000))
    .option('--by <segment>', 'group the table by this segment')
    .addOption(
      new Option('--regrade <run>', 'grade that run’s replies again, without calling the target').conflicts([
        'target',
        'repeat',
      ]),
    )
    .action((flags: EvaluationFlags) =>
      perform(
        command,
        async (invocation) => {
          const { run } = await import('../../gate/run.ts');
          return withPermittedText(await run({ ...optionsOf(flags), ...invocation }), invocation);
        },
        presentEvaluation,
      ),
    );
}
