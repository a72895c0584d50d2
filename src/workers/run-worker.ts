import { hostname } from 'node:os';
import { count } from '../core/words.ts';
import { concurrencyOf } from '../runs/start-run.ts';
import { type Workspace, type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { amongPeers } from '../store/store.ts';
import { WorkQueue } from '../store/workers/work-queue.ts';
import { helpWatch } from './help-watch.ts';
import { watchCode } from './join-run.ts';
import { Worker } from './worker.ts';

export interface WorkerOptions extends WorkspaceOptions {
  /** Samples of runs at once. */
  concurrency?: number;
  name?: string;
  /** Called once the store is open. Resolves with what is to hear the worker's notices. */
  onOpen(workspace: Workspace): Promise<(notice: string) => void>;
}

/** Performs distributed runs and production's backlog until the signal aborts, then finishes what it has begun. */
export function runWorker(options: WorkerOptions): Promise<{ worker: string; samples: number }> {
  const { name = `${hostname()}:${process.pid}` } = options;
  return withWorkspace(options, async (opened) => {
    const workspace = { ...opened, store: amongPeers(opened.store, opened.project.config.workers.takeOver) };
    const queue = await WorkQueue.open(workspace.store);
    workspace.defer(() => queue.close());
    const tell = await options.onOpen(workspace);
    const slots = concurrencyOf(workspace, options);
    const hasCodeChanged = await watchCode(workspace.project);
    const worker = new Worker(workspace, { name, slots, queue, hasCodeChanged, tell });
    tell(`Worker ${name} is ready, with ${count(slots, 'slot')}.`);
    await Promise.all([worker.run(), helpWatch(workspace, tell)]);
    return { worker: name, samples: worker.samples };
  });
}
