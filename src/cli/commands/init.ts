import type { Command } from 'commander';
import { perform } from '../perform.ts';

export function addInit(program: Command): void {
  const command = program
    .command('init')
    .description('start a project that runs at once')
    .action(async () => {
      const { startProject } = await import('../../project/start-project.ts');
      return perform(
        command,
        ({ config }) => startProject(config),
        ({ files }) =>
          `Wrote ${files.join(', ')}.\nTry \`countersign run\`, then point evals/target.mjs at your own code.`,
      );
    });
}
