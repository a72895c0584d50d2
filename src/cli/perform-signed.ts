import type { Command } from 'commander';
import type { Workspace } from '../runs/workspace.ts';
import type { Draft } from '../signoff/draft.ts';
import { inWorkspace } from './in-workspace.ts';
import { perform } from './perform.ts';
import { oneLine } from './terminal.ts';

/** The frame of a command that signs one statement with a key file. */
export function performSigned(
  command: Command,
  prepare: (workspace: Workspace) => Promise<Draft>,
): Promise<void> {
  return perform(
    command,
    inWorkspace(async (workspace, { config }) => {
      const { recordDraft } = await import('../signoff/record-draft.ts');
      const { actText } = await import('../signoff/statement.ts');
      const { proveWithKey } = await import('./prove-with-key.ts');
      const draft = await prepare(workspace);
      const proof = await proveWithKey(draft, command.opts(), config);
      const { hash } = await recordDraft(workspace, draft, proof);
      return {
        recorded: actText(draft.statement),
        hash,
        statement: draft.statement,
        summary: draft.summary,
      };
    }),
    ({ recorded }) =>
      `Recorded ${oneLine(recorded)} in countersign.lock. Commit it, with the baseline if there is one.`,
  );
}
