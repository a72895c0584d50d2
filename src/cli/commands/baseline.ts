import type { Command } from 'commander';
import { addSelectionFlags, addTargetFlags, type EvaluationFlags, optionsOf } from '../evaluation-flags.ts';
import { reasonOption } from '../flags.ts';
import { perform } from '../perform.ts';
import { presentAcceptance } from '../present/acceptance.ts';
import { addSigningFlags, type SigningFlags, signingOf } from '../signing-flags.ts';

export function addBaseline(program: Command): void {
  const command = program
    .command('baseline')
    .description('keep the results that a gate compares with')
    .command('accept')
    .description('sample the target and write the baseline file');
  addTargetFlags(addSelectionFlags(command, { hidden: true }));
  addSigningFlags(command, 'the signer who accepts that a signed criterion got worse or lost cases')
    .addOption(reasonOption('why the signer accepts it'))
    .option('--all', 'sample every case again, even if only some are new')
    .action((flags: EvaluationFlags & SigningFlags) =>
      perform(
        command,
        async (invocation) => {
          const { acceptBaseline } = await import('../../gate/accept-baseline.ts');
          return acceptBaseline({
            ...optionsOf(flags),
            ...invocation,
            signing: signingOf(flags, invocation),
          });
        },
        presentAcceptance,
      ),
    );
}
