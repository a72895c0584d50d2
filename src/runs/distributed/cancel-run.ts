import { UsageError } from '../../core/errors.ts';
import { listOf } from '../../core/words.ts';
import { findRun } from '../../store/runs.ts';
import { closeDispatch, liveDispatches } from '../../store/workers/dispatches.ts';
import { type WorkspaceOptions, withWorkspace } from '../workspace.ts';

/** Stops a distributed run from any machine. What has finished is kept, and the run can be resumed. */
export function cancelRun(reference: string, options: WorkspaceOptions): Promise<{ run: string }> {
  return withWorkspace(options, async ({ store }) => {
    const { id, status } = await findRun(store, reference);
    const live = store.dialect === 'postgres' ? await liveDispatches(store) : [];
    const dispatch = live.find(({ run }) => run === id);
    if (dispatch && (await closeDispatch(store, dispatch.id))) return { run: id };
    if (status === 'running')
      throw new UsageError(`Run ${id} is not on workers.`, { remedy: 'Stop it with Ctrl-C where it runs.' });
    throw new UsageError(`Run ${id} is not running.`, {
      remedy: live.length > 0 ? `These are: ${listOf(live.map(({ run }) => run))}.` : 'No run is on workers.',
    });
  });
}
