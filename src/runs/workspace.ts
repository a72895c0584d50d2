import { UsageError } from '../core/errors.ts';
import type { Progress } from '../core/run.ts';
import type { Models } from '../models/model.ts';
import { openModels } from '../models/open-models.ts';
import { currentUser } from '../project/git/current-user.ts';
import { loadProject, type Project } from '../project/load-project.ts';
import { claimStore } from '../store/claim-store.ts';
import { openProjectStore } from '../store/open-store.ts';
import type { Store } from '../store/store.ts';
import { isOutage } from '../store/workers/through-outages.ts';

export interface WorkspaceOptions {
  /** The configuration file or its folder. By default it is looked for from the current folder upward. */
  config?: string;
  /** Stops the work and keeps what has finished. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress, run: string) => void;
  /** Receives what the project's own processes print, which may hold patient text. */
  onOutput?: (text: string) => void;
}

/** A project with its store and models, open for the length of one command. */
export interface Workspace extends Required<Omit<WorkspaceOptions, 'config'>> {
  project: Project;
  store: Store;
  models: Models;
  /** On a team's server: changes to the project's files are kept in the store as well. */
  keepsEdits?: boolean;
  /** On a server: what its owner types for `countersign`. */
  launcher?: string;
  /** Runs when the workspace closes, the last added first. */
  defer(cleanUp: () => Promise<void>): void;
}

export async function withWorkspace<Value>(
  {
    config,
    signal = new AbortController().signal,
    onProgress = () => {},
    onOutput = () => {},
  }: WorkspaceOptions,
  use: (workspace: Workspace) => Promise<Value>,
): Promise<Value> {
  const project = await loadProject(config);
  const store = await openProjectStore(project.directory, await currentUser(project.directory));
  const models = openModels(project.config.models);
  return inScope({ project, store, models, signal, onProgress, onOutput }, async (workspace) => {
    workspace.defer(() => store.close());
    workspace.defer(() => models.close());
    if (store.dialect === 'sqlite') return use(workspace);
    await claimStore(store, project);
    return use(workspace).catch(explainOutage);
  });
}

function explainOutage(error: unknown): never {
  if (!isOutage(error)) throw error;
  throw new UsageError('The connection to the database was lost.', {
    remedy: 'Try again once it is back. A run continues with --resume.',
  });
}

/** Closes what `use` opened as soon as it ends, as a request to a long-lived server must. */
export async function inScope<Value>(
  workspace: Omit<Workspace, 'defer'>,
  use: (workspace: Workspace) => Promise<Value>,
): Promise<Value> {
  const cleanUps: (() => Promise<void>)[] = [];
  try {
    return await use({ ...workspace, defer: (cleanUp) => void cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
