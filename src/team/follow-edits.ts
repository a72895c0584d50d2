import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LOCK_FILE } from '../project/lock.ts';
import type { Workspace } from '../runs/workspace.ts';
import { editsBesides, editsStamp } from '../store/edits.ts';
import { applyEdits, pulledEdits } from './apply-edits.ts';

/**
 * Gives a function that brings this folder up to date with the edits made on any of the team's servers. Where one
 * does not fit, the files as deployed win, and it waits for `pull`.
 */
export function followEdits({ project, store }: Workspace): () => Promise<void> {
  const unfitting = new Set<string>();
  let followed = '';
  let queue: Promise<unknown> = Promise.resolve();

  // A checkout under a running server takes edits out of the folder, and their marks out of the lock.
  const stateAt = (stamp: string) =>
    `${stamp} ${statSync(join(project.directory, LOCK_FILE), { throwIfNoEntry: false })?.mtimeMs}`;

  async function catchUp(stamp: string): Promise<void> {
    const state = stateAt(stamp);
    if (state === followed) return;
    const known = new Set([...(await pulledEdits(project)), ...unfitting]);
    for (const id of (await applyEdits(project, editsBesides(store, known))).keys()) unfitting.add(id);
    followed = state;
  }

  return async () => {
    const stamp = await editsStamp(store);
    if (!stamp || stateAt(stamp) === followed) return;
    const turn = queue.then(() => catchUp(stamp));
    queue = turn.catch(() => {});
    return turn;
  };
}
