import type { Command } from 'commander';
import {
  addExecutionFlags,
  addSelectionFlags,
  type EvaluationFlags,
  optionsOf,
  repeatOption,
} from '../evaluation-flags.ts';
import { ExitCode } from '../exit-code.ts';
import { perform } from '../perform.ts';
import { presentComparison } from '../present/comparison.ts';

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('put targets or stored runs side by side, each against the first')
    .argument('<columns...>', 'targets to run, stored runs, or RUN:baseline for the other side of a gate');
  addExecutionFlags(addSelectionFlags(command))
    .addOption(repeatOption())
    .option('--html <file>', 'also save it as one HTML file, patient text included')
    .action((columns: string[], { html, ...flags }: EvaluationFlags & { html?: string }) =>
      perform(
        command,
        async (invocation) => {
          const { compare } = await import('../../compare/compare.ts');
          const save =
            html === undefined
              ? undefined
              : await (await import('../../server/saved/save-html.ts')).comparisonSaver(html, invocation);
          const comparison = await compare(columns, { ...optionsOf(flags), ...invocation });
          if (!comparison.conclusive) process.exitCode = ExitCode.inconclusive;
          await save?.(comparison.columns.map(({ reference }) => reference));
          return comparison;
        },
        presentComparison,
      ),
    );
}
