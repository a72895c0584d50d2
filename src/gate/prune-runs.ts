import { UsageError } from '../core/errors.ts';
import type { Run } from '../core/run.ts';
import { DAY, timeAfter } from '../core/time.ts';
import { type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { runsWithCriticalFailures } from '../store/critical-failures.ts';
import { deleteRuns } from '../store/delete-runs.ts';
import { findRun, listRuns, unconcludedRuns } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { hasCriticalFailure } from './stored-run.ts';

export interface PruneOptions extends WorkspaceOptions {
  /** Delete these runs, named or not. */
  runs?: string[];
  keepNewest?: number;
  /** Delete only those older than this many days. */
  olderThan?: number;
  dryRun?: boolean;
}

export interface Pruned {
  deleted: string[];
  /** Runs that were chosen but stay. */
  spared: { run: string; because: string }[];
  dryRun: boolean;
}

export function pruneRuns(options: PruneOptions): Promise<Pruned> {
  return withWorkspace(options, async (workspace) => {
    const { store } = workspace;
    const { runs = [], dryRun = false } = options;
    const standing = new Set(await runsWithCriticalFailures(store));
    // These have stored no failures until their version is next run.
    const unconcluded = new Set((await unconcludedRuns(store)).map(({ id }) => id));
    const reasonToSpare = async (run: Run) => {
      const { id, status, name } = run;
      if (status === 'running') return 'it is running';
      if (runs.length > 0) return undefined;
      if (standing.has(id) || (unconcluded.has(id) && (await hasCriticalFailure(workspace, run))))
        return 'it holds a critical failure that stands against its version';
      return name === null ? undefined : 'it has a name';
    };

    const pruned: Pruned = { deleted: [], spared: [], dryRun };
    for (const run of await chosenRuns(store, options)) {
      const because = await reasonToSpare(run);
      if (because) pruned.spared.push({ run: run.id, because });
      else pruned.deleted.push(run.id);
    }
    if (!dryRun && pruned.deleted.length > 0) await deleteRuns(store, pruned.deleted);
    return pruned;
  });
}

async function chosenRuns(store: Store, { runs = [], keepNewest, olderThan }: PruneOptions): Promise<Run[]> {
  if (runs.length > 0 === (keepNewest !== undefined || olderThan !== undefined)) {
    throw new UsageError('It is not clear which runs to delete.', {
      remedy: 'Either name them, or give --keep-newest N, --older-than DAYS or both.',
    });
  }
  if (runs.length > 0) return Promise.all(runs.map((reference) => findRun(store, reference)));
  const cutOff = timeAfter(-(olderThan ?? 0) * DAY);
  // The many runs of an optimisation must not push out those that were to be kept.
  let newer = 0;
  return (await listRuns(store, { trials: true })).filter(({ plan, createdAt }) => {
    const isBeyond = newer >= (keepNewest ?? 0);
    if (plan.kind !== 'optimize') newer++;
    return isBeyond && createdAt <= cutOff;
  });
}
