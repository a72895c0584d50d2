import type { Command } from 'commander';
import { addSelectionFlags, addTargetFlags, type EvaluationFlags, optionsOf } from '../evaluation-flags.ts';
import { perform } from '../perform.ts';
import { presentFlakiness } from '../present/flakiness.ts';

export function addFlaky(program: Command): void {
  const command = program
    .command('flaky')
    .description('tell cases that always fail from flaky ones, and a noisy target from a noisy judge');
  addTargetFlags(addSelectionFlags(command)).action((flags: EvaluationFlags) =>
    perform(
      command,
      async (invocation) => {
        const { flaky } = await import('../../gate/flaky.ts');
        return flaky({ ...optionsOf(flags), ...invocation });
      },
      presentFlakiness,
    ),
  );
}
