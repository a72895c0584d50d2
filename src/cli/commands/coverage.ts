import type { Command } from 'commander';
import { suitesOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { perform } from '../perform.ts';
import { presentCoverage } from '../present/coverage.ts';

export function addCoverage(program: Command): void {
  const command = program
    .command('coverage')
    .description('show which combinations have too few cases to support a floor')
    .addOption(suitesOption())
    .action(({ suite }: { suite?: string[] }) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          const { projectCoverage } = await import('../../improve/coverage/project-coverage.ts');
          return projectCoverage(workspace, suite);
        }),
        presentCoverage,
      ),
    );
}
