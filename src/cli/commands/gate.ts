import { type Command, Option } from 'commander';
import { addSelectionFlags, addTargetFlags, type EvaluationFlags, optionsOf } from '../flags.ts';
import { type Invocation, perform } from '../perform.ts';
import { presentEvaluation, withPermittedText } from '../present/evaluation.ts';

interface GateFlags extends EvaluationFlags {
  against?: string;
  from?: string;
}

export function addGate(program: Command): void {
  const command = program
    .command('gate')
    .description('decide on a release, confirming each doubt with fresh samples');
  const fixedByTheRun = ['target', 'against', 'profile', 'suite', 'where', 'onlyFailing', 'resume'];
  addTargetFlags(addSelectionFlags(command))
    .option('--against <target|git:ref>', 'what to compare with (default: the baseline file)')
    .addOption(
      new Option('--from <run>', 'decide again on that run’s stored results').conflicts(fixedByTheRun),
    )
    .option('--by <segment>', 'group the table by this segment')
    .action((flags: GateFlags) =>
      perform(
        command,
        async (invocation) => withPermittedText(await decide(flags, invocation), invocation),
        presentEvaluation,
      ),
    );
}

async function decide(flags: GateFlags, invocation: Invocation) {
  if (flags.from === undefined) {
    const { gate } = await import('../../gate/gate.ts');
    return gate({ ...optionsOf(flags), ...invocation });
  }
  const { decideAgain } = await import('../../gate/decide-again.ts');
  return decideAgain(flags.from, { by: flags.by, ...invocation });
}
