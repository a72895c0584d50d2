import { type Command, Option } from 'commander';
import { addReportFlags, performEvaluation, type ReportFlags } from '../evaluate.ts';
import {
  addSelectionFlags,
  addTargetFlags,
  type EvaluationFlags,
  optionsOf,
  repeatOption,
} from '../evaluation-flags.ts';
import { perform, refuseJson } from '../perform.ts';
import { presentEstimate } from '../present/estimate.ts';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run and grade, applying critical criteria, floors and budgets');
  addReportFlags(addTargetFlags(addSelectionFlags(command)))
    .addOption(repeatOption())
    .addOption(
      new Option('--regrade <run>', 'grade that run’s replies again, without calling the target').conflicts([
        'target',
        'repeat',
      ]),
    )
    .addOption(new Option('--watch', 'run again whenever a file changes').conflicts(['resume', 'plan']))
    .action(async (flags: EvaluationFlags & ReportFlags & { watch?: true }) => {
      const options = optionsOf(flags);
      if (flags.watch) {
        refuseJson(command, '--watch prints many reports.', 'Leave out one of the two.');
        return perform(command, (await import('../watch.ts')).watch, () => '');
      }
      if (flags.plan) {
        const { estimateRun } = await import('../../gate/estimate.ts');
        return perform(command, (invocation) => estimateRun({ ...options, ...invocation }), presentEstimate);
      }
      const { run } = await import('../../gate/run.ts');
      return performEvaluation(command, flags, (invocation) => run({ ...options, ...invocation }));
    });
}
