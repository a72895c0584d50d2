import type { Command } from 'commander';
import type { BacklogItem } from '../../core/triage.ts';
import type { TriageOptions } from '../../improve/triage/triage.ts';
import { daysOption, modelOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { type Invocation, perform, refuseInCi, refuseJsonExport } from '../perform.ts';
import { presentItem, presentTriage } from '../present/triage.ts';
import { printable } from '../terminal.ts';
import { stopYoungGrowth } from '../tune-engine.ts';

const loadBacklog = () => import('../../improve/triage/backlog.ts');

async function permitted(items: BacklogItem[], { showText }: Invocation): Promise<BacklogItem[]> {
  return showText ? items : items.map((await loadBacklog()).withoutText);
}

export function addTriage(program: Command): void {
  const group = program.command('triage').description('group failures into a ranked backlog');

  const updating = group
    .command('update', { isDefault: true })
    .description('read runs, production and reviews, and list the backlog')
    .addOption(daysOption())
    .addOption(modelOption('sorts and names'))
    .option('--no-model', 'sort critiques by their words alone')
    .option('--all', 'also list items that are closed or no longer seen')
    .action(({ all = false, ...options }: TriageOptions & { all?: boolean }) =>
      perform(
        updating,
        inWorkspace(async (workspace, invocation) => {
          const { triage } = await import('../../improve/triage/triage.ts');
          stopYoungGrowth();
          const triaged = await triage(workspace, options);
          return { ...triaged, items: await permitted(triaged.items, invocation) };
        }),
        (triaged, invocation) => presentTriage(triaged, { ...invocation, all }),
      ),
    );

  const onItem = [
    ['show', 'show one item, with its evidence and examples', undefined],
    ['close', 'close an item, until its failure happens again', 'closed'],
    ['reopen', 'open a closed item', 'open'],
  ] as const;
  for (const [name, description, status] of onItem) {
    const command = group
      .command(name)
      .description(description)
      .argument('<id>', 'the item')
      .action((id: string) =>
        perform(
          command,
          inWorkspace(async (workspace, invocation) => {
            const { readBacklogItem, setItemStatus } = await loadBacklog();
            const item = await (status
              ? setItemStatus(workspace, id, status)
              : readBacklogItem(workspace, id));
            return (await permitted([item], invocation))[0] as BacklogItem;
          }),
          (item) => presentItem(item, { examples: !status }),
        ),
      );
  }

  const exporting = group
    .command('export')
    .description('write the backlog as Markdown, without patient text')
    .option('--out <file>', 'the file to write (default: standard output)')
    .option('--with-text', 'include patient text: names and critiques')
    .action(({ out, withText }: { out?: string; withText?: true }) => {
      if (out === undefined) refuseJsonExport(exporting);
      return perform(
        exporting,
        inWorkspace(async (workspace, invocation) => {
          if (withText && out === undefined) refuseInCi(invocation, 'Name a file with --out');
          const { backlogMarkdown } = await import('../../improve/triage/backlog-markdown.ts');
          const { refuseToReplace, writeReplaceable } = await import('../../evidence/output-file.ts');
          if (out !== undefined) await refuseToReplace(out, workspace.store);
          const markdown = await backlogMarkdown(workspace, { withText });
          if (out === undefined) return { markdown };
          await writeReplaceable(workspace.store, out, [markdown]);
          return { file: out };
        }),
        ({ markdown }) =>
          markdown === undefined
            ? `Wrote the backlog to ${out}.${withText ? ' It may hold patient text.' : ''}`
            : printable(markdown).trimEnd(),
      );
    });
}
