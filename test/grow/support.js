import { decideDrafts } from '../../src/improve/drafts/decide-drafts.ts';
import { openModels } from '../../src/models/open-models.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { newSqlite } from '../support/stores.js';

export const GENERATED = { kind: 'generated', model: 'writer' };
export const POLITE = { polite: { check: { notMatches: 'RUDE' }, floor: 0.5 } };

/** A workspace on a folder from `createProject`, with an empty store. */
export async function workspaceOf(folder, newStore = newSqlite) {
  // The pseudonym key goes here, whichever store is used.
  folder.write({ '.countersign/.gitignore': '*' });
  const project = await loadProject(folder.directory);
  return {
    project,
    store: await (await newStore())(),
    models: openModels(project.config.models),
    signal: new AbortController().signal,
    onProgress() {},
    onOutput() {},
    defer() {},
  };
}

/** A script for a model that writes as many different fixed cases as it is asked for. */
export function inventor() {
  const random = seededRandom(1);
  const word = () => Math.floor(random() * 36 ** 5).toString(36);
  return ({ prompt }) => {
    const length = Number(/exactly (\d+) new/.exec(prompt)[1]);
    const cases = Array.from({ length }, () => ({
      category: 'dose',
      input: Array.from({ length: 8 }, word).join(' '),
    }));
    return JSON.stringify({ cases });
  };
}

export async function acceptDrafts(workspace, drafts, by) {
  const decisions = drafts.map((seen) => ({ seen, outcome: 'accept' }));
  return (await decideDrafts(workspace, decisions, by)).accepted;
}

export const rejectDraft = (store, seen, { reason }) =>
  decideDrafts({ store }, [{ seen, outcome: 'reject', reason }]);
