import { refuseToReplace, writeReplaceable } from '../../evidence/output-file.ts';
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
    await refuseToReplace(file, workspace.store);
    const { bytes } = await createApi(workspace)('savedRun', { run });
    await writeReplaceable(workspace.store, file, [bytes]);
    return { run };
  });
}

/** Checks the file before anything is run. It then takes stored runs, named as a comparison's columns are. */
export async function comparisonSaver(
  file: string,
  options: WorkspaceOptions,
): Promise<(references: string[]) => Promise<void>> {
  await withWorkspace(options, ({ store }) => refuseToReplace(file, store));
  return (references) =>
    withWorkspace(options, async (workspace) => {
      const { bytes } = await createApi(workspace)('savedComparison', { columns: references.join() });
      await writeReplaceable(workspace.store, file, [bytes]);
    });
}
