import type { Progress } from '../core/run.ts';
import type { Models } from '../models/model.ts';
import { openModels } from '../models/open-models.ts';
import { currentUser } from '../project/git/current-user.ts';
import { loadProject, type Project } from '../project/load-project.ts';
import { openStore } from '../store/open-store.ts';
import type { Store } from '../store/store.ts';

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
  const store = await openStore(project.directory, await currentUser(project.directory));
  const models = openModels(project.config.models);
  const cleanUps = [() => models.close(), () => store.close()];
  const defer = (cleanUp: () => Promise<void>) => void cleanUps.unshift(cleanUp);
  try {
    return await use({ project, store, models, signal, onProgress, onOutput, defer });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
