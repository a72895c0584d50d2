import { writePrivateFile } from '../../project/write-private-file.ts';
import { type WorkspaceOptions, withWorkspace } from '../../runs/workspace.ts';
import { findRun } from '../../store/runs.ts';
import { createApi } from '../create-api.ts';

export function saveRunHtml(
  reference: string,
  file: string,
  options: WorkspaceOptions,
): Promise<{ run: string }> {
  return withWorkspace(options, async (workspace) => {
    const { id: run } = await findRun(workspace.store, reference);
    const { bytes } = await createApi(workspace)('savedRun', { run });
    await writePrivateFile(file, [bytes]);
    return { run };
  });
}

/** `references` name stored runs, as a comparison's columns do. */
export function saveComparisonHtml(
  references: string[],
  file: string,
  options: WorkspaceOptions,
): Promise<void> {
  return withWorkspace(options, async (workspace) => {
    const { bytes } = await createApi(workspace)('savedComparison', { columns: references.join() });
    await writePrivateFile(file, [bytes]);
  });
}
