import type { Command } from 'commander';
import { commaList } from '../parse-values.ts';
import { perform } from '../perform.ts';

export function addInit(program: Command): void {
  const command = program
    .command('init')
    .description('start a project that runs at once, or add a pack to one')
    .option('--pack <a,b>', 'copy in these packs of ready-made cases and rubrics', commaList)
    .option('--list-packs', 'say which packs there are, and write nothing')
    .action(async ({ pack, listPacks }: { pack?: string[]; listPacks?: true }) => {
      const { presentPacks, presentStart } = await import('../present/setup.ts');
      if (listPacks) {
        const { readPacks } = await import('../../setup/packs.ts');
        return perform(command, async () => ({ packs: Object.values(await readPacks()) }), presentPacks);
      }
      const { startProject } = await import('../../setup/init/start-project.ts');
      return perform(command, ({ config }) => startProject(config, pack), presentStart);
    });
}
