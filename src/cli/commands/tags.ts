import type { Command } from 'commander';
import type { TagQueueOptions } from '../../monitor/tags/commands.ts';
import { ExitCode } from '../exit-code.ts';
import { addQueueFlags, daysOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { each } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentTagQueue, presentTagStatus } from '../present/tags.ts';

const load = () => import('../../monitor/tags/commands.ts');

export function addTags(program: Command): void {
  const tags = program.command('tags').description('tag conversations from production by a taxonomy');

  const status = tags
    .command('status', { isDefault: true })
    .description('show how often each tag was given, and whether it is validated')
    .addOption(daysOption())
    .action((flags: { days: number }) =>
      perform(
        status,
        inWorkspace(async (workspace) => (await load()).tagStatus(workspace, flags)),
        presentTagStatus,
      ),
    );

  const apply = tags
    .command('apply')
    .description('tag stored conversations, as after a change to the taxonomy')
    .addOption(daysOption())
    .action((flags: { days: number }) =>
      perform(
        apply,
        inWorkspace(async (workspace) => {
          const after = await (await load()).applyTags(workspace, flags);
          if (after.errors + after.waiting > 0) process.exitCode = ExitCode.inconclusive;
          return after;
        }),
        presentTagStatus,
      ),
    );

  const review = tags
    .command('review')
    .description('draw a queue of conversations for experts to tag')
    .addOption(daysOption())
    .option('--tag <name>', 'ask about this (repeatable; default: every tag)', each(String));
  addQueueFlags(review, 5000).action((flags: TagQueueOptions) =>
    perform(
      review,
      inWorkspace(async (workspace) => (await load()).queueTags(workspace, flags)),
      presentTagQueue,
    ),
  );
}
