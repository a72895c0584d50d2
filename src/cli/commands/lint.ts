import type { Command } from 'commander';
import type { LintOptions } from '../../signoff/lint/lint.ts';
import { concurrencyOption, modelOption, reasonOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { perform } from '../perform.ts';
import { presentAccepted, presentLint } from '../present/lint.ts';

export function addLint(program: Command): void {
  const command = program
    .command('lint')
    .description('find criteria that conflict, repeat, ask too much or match no case')
    .addOption(modelOption('reads criteria and drafts replies'))
    .option('--no-model', 'call no model')
    .addOption(concurrencyOption())
    .action((flags: LintOptions) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          const { lint } = await import('../../signoff/lint/lint.ts');
          return lint(workspace, flags);
        }),
        presentLint,
      ),
    );

  const accept = command
    .command('accept')
    .description('record that a finding was reviewed and may stay')
    .argument('<id>', 'the finding')
    .addOption(reasonOption('why it may stay').makeOptionMandatory())
    .action((id: string, { reason }: { reason: string }) =>
      perform(
        accept,
        inWorkspace(async (workspace) => {
          const { acceptFinding } = await import('../../signoff/lint/accept-finding.ts');
          return acceptFinding(workspace, { id, reason });
        }),
        presentAccepted,
      ),
    );
}
