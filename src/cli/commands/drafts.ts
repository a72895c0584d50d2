import { type Command, InvalidArgumentError, Option } from 'commander';
import { DRAFT_STATUSES, type DraftStatus } from '../../core/draft-case.ts';
import { named } from '../../core/named.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { inWorkspace } from '../in-workspace.ts';
import { perform } from '../perform.ts';
import {
  presentDecided,
  presentDraft,
  presentDraftSheet,
  presentDrafts,
  withPermittedDraft,
} from '../present/drafts.ts';
import { workbookOption, writeWorkbook } from '../write-workbook.ts';

const loadDrafts = () => import('../../improve/drafts/drafts.ts');

export function addDrafts(program: Command): void {
  const drafts = program.command('drafts').description('accept, edit or reject proposed cases');
  for (const add of [addList, addShow, addAccept, addEdit, addReject, addExport, addImport]) add(drafts);
}

function addList(drafts: Command): void {
  const command = drafts
    .command('list', { isDefault: true })
    .description('list the drafts')
    .option('--suite <name>', 'only this suite')
    .addOption(
      new Option('--status <status>', 'only those with this status')
        .choices(DRAFT_STATUSES)
        .default('pending'),
    )
    .action((filter: { suite?: string; status: DraftStatus }) =>
      perform(
        command,
        inWorkspace(async (workspace, invocation) => {
          checkSuite(workspace, filter.suite);
          const found = await (await loadDrafts()).listDrafts(workspace.store, filter);
          return { status: filter.status, drafts: found.map((each) => withPermittedDraft(each, invocation)) };
        }),
        presentDrafts,
      ),
    );
}

function addShow(drafts: Command): void {
  const command = drafts
    .command('show')
    .description('print exactly what accepting a draft would write')
    .argument('<id>', 'the draft')
    .action((id: string) =>
      perform(
        command,
        inWorkspace(async ({ store }, invocation) =>
          withPermittedDraft(await (await loadDrafts()).findDraft(store, id), invocation),
        ),
        presentDraft,
      ),
    );
}

function addAccept(drafts: Command): void {
  const command = drafts
    .command('accept')
    .description('show drafts and ask about each; ID@DIGEST, from `drafts show`, accepts without asking')
    .argument('[ids...]', 'the drafts (default: all that wait)')
    .option('--suite <name>', 'without ids, only this suite')
    .action((references: string[], { suite }: { suite?: string }) =>
      perform(
        command,
        inWorkspace(async (workspace, invocation) => {
          checkSuite(workspace, suite);
          const { gatherDecisions } = await import('../gather-decisions.ts');
          const { decideDrafts } = await import('../../improve/drafts/decide-drafts.ts');
          const decisions = await gatherDecisions(workspace, { references, suite }, command, invocation);
          return decideDrafts(workspace, decisions);
        }),
        presentDecided,
      ),
    );
}

function addEdit(drafts: Command): void {
  const command = drafts
    .command('edit')
    .description('change parts of a draft; a rejected one waits again')
    .argument('<id>', 'the draft')
    .requiredOption('--set <part=text>', 'as in input=Hello; no text removes it (repeatable)', partText)
    .action((id: string, { set }: { set: Record<string, string> }) =>
      perform(
        command,
        inWorkspace(async ({ store }, invocation) => {
          const { editDraft, findDraft } = await loadDrafts();
          const { withParts } = await import('../../core/draft-parts.ts');
          const draft = await findDraft(store, id);
          return withPermittedDraft(await editDraft(store, draft, withParts(draft.fields, set)), invocation);
        }),
        presentDraft,
      ),
    );
}

function addReject(drafts: Command): void {
  const command = drafts
    .command('reject')
    .description('reject drafts, so that nothing like them is proposed again')
    .argument('<ids...>', 'the drafts')
    .option('--reason <text>', 'shown to the model that writes more')
    .action((ids: string[], { reason }: { reason?: string }) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          const { findDraft } = await loadDrafts();
          const { decideDrafts } = await import('../../improve/drafts/decide-drafts.ts');
          const found = await Promise.all(ids.map((id) => findDraft(workspace.store, id)));
          return decideDrafts(
            workspace,
            found.map((seen) => ({ seen, outcome: 'reject', reason })),
          );
        }),
        presentDecided,
      ),
    );
}

function addExport(drafts: Command): void {
  const command = drafts
    .command('export')
    .description('write an Excel workbook of the drafts that wait')
    .addOption(workbookOption())
    .option('--suite <name>', 'only this suite')
    .action(({ out, suite }: { out: string; suite?: string }) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          checkSuite(workspace, suite);
          const { exportDrafts } = await import('../../improve/drafts/draft-sheet.ts');
          return writeWorkbook(workspace.store, out, () => exportDrafts(workspace.store, { suite }));
        }),
        presentDraftSheet,
      ),
    );
}

function addImport(drafts: Command): void {
  const command = drafts
    .command('import')
    .description('take back the edits and decisions in a workbook from `drafts export`')
    .argument('<file>', 'the workbook, or its drafts saved as CSV')
    .requiredOption('--reviewer <name>', 'who decided')
    .action((file: string, { reviewer }: { reviewer: string }) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          const { importDecisions } = await import('../../improve/drafts/import-decisions.ts');
          const { reviewerNamed } = await import('../../store/reviewers.ts');
          return importDecisions(workspace, { file }, await reviewerNamed(workspace.store, reviewer));
        }),
        presentDecided,
      ),
    );
}

function checkSuite({ project }: Workspace, suite: string | undefined): void {
  if (suite !== undefined) named(project.config.suites, suite, 'suite');
}

function partText(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as part=text, such as category=dose.');
  return { ...earlier, [name]: value ?? '' };
}
