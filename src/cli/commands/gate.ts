import { type Command, Option } from 'commander';
import { addReportFlags, performEvaluation, type ReportFlags } from '../evaluate.ts';
import { addSelectionFlags, addTargetFlags, type EvaluationFlags, optionsOf } from '../evaluation-flags.ts';
import { perform } from '../perform.ts';
import { presentEstimate } from '../present/estimate.ts';

const FIXED_BY_THE_RUN = [
  'target',
  'against',
  'profile',
  'suite',
  'where',
  'onlyFailing',
  'resume',
  'plan',
  'distributed',
  'name',
  'note',
];

export function addGate(program: Command): void {
  const command = program
    .command('gate')
    .description('decide on a release, confirming each doubt with fresh samples');
  addReportFlags(addTargetFlags(addSelectionFlags(command)))
    .option('--against <target|git:ref>', 'what to compare with (default: the baseline file)')
    .addOption(
      new Option(
        '--attempts <file>',
        'carry attempts and their critical failures between CI machines',
      ).conflicts(['from', 'plan']),
    )
    .addOption(
      new Option('--from <run>', 'decide again on that run’s stored results').conflicts(FIXED_BY_THE_RUN),
    )
    .action(async ({ from, ...flags }: EvaluationFlags & ReportFlags & { from?: string }) => {
      const options = optionsOf(flags);
      if (from !== undefined) {
        const { decideAgain } = await import('../../gate/decide-again.ts');
        return performEvaluation(command, flags, (invocation) =>
          decideAgain(from, { ...options, ...invocation }),
        );
      }
      if (flags.plan) {
        const { estimateGate } = await import('../../gate/estimate.ts');
        return perform(command, (invocation) => estimateGate({ ...options, ...invocation }), presentEstimate);
      }
      const { gate } = await import('../../gate/gate.ts');
      return performEvaluation(command, flags, (invocation) => gate({ ...options, ...invocation }));
    });
}
