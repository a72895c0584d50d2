import { UsageError } from '../core/errors.ts';
import { differences } from '../core/fingerprints.ts';
import type { GitState, Run } from '../core/run.ts';
import type { ReadImage } from '../core/transcript.ts';
import { projectAtCommit } from '../gate/commit-opponent.ts';
import { signedBook } from '../gate/signoff.ts';
import { codeVersion } from '../project/git/code-version.ts';
import { gitState } from '../project/git/git-state.ts';
import type { Project } from '../project/load-project.ts';
import { type Contender, evaluationFiles, planContender } from '../runs/contender.ts';
import { type Participants, runFingerprints } from '../runs/distributed/run-fingerprints.ts';
import { storedSuites } from '../runs/load-suites.ts';
import { refuseErased } from '../runs/refuse-erased.ts';
import { sharedModels } from '../runs/shared-models.ts';
import { storedContender } from '../runs/stored-contender.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import { findRun } from '../store/runs.ts';
import type { Dispatch } from '../store/workers/dispatches.ts';

export interface Joining {
  readImage: ReadImage;
  /** From `watchCode`, when the worker started. */
  hasCodeChanged(): Promise<boolean>;
}

/**
 * Wider than a check's own watch over its imports, since it may also have read a file, such as a word list, and kept
 * it. A change counts even once it is undone.
 */
export async function watchCode(project: Project): Promise<Joining['hasCodeChanged']> {
  const read = () => codeVersion(project.directory, evaluationFiles(project));
  const atStart = await read();
  let hasChanged = false;
  return async () => {
    if (!hasChanged && (await read()) !== atStart) hasChanged = true;
    return hasChanged;
  };
}

/** Loads a run from this machine's files and the store's cases. Rejects with a `UsageError` that says what differs. */
export async function joinRun(
  workspace: Workspace,
  dispatch: Dispatch,
  { readImage, hasCodeChanged }: Joining,
) {
  const { store, project } = workspace;
  const [run, hasChanged] = await Promise.all([findRun(store, dispatch.run), hasCodeChanged()]);
  const { plan } = run;
  const book = await signedBook(workspace);
  const suites = await storedSuites(workspace, plan.suites, readImage, book?.rubricsOf);
  await refuseErased(store, suites);
  const participants: Participants = {
    suites,
    candidate: plan.regradeOf
      ? storedContender(store, await findRun(store, plan.regradeOf))
      : await planContender(workspace, plan.candidate.name, suites),
    baseline: await otherSide(workspace, run, suites),
  };

  const differing = differences(runFingerprints(workspace, participants), dispatch.fingerprints);
  if (differing.length > 0) {
    throw new UsageError(`It differs from the run in ${differing.join('; ')}.`, {
      remedy: `The run is ${whereIs(run.git)}, and the worker ${whereIs(await gitState(project.directory))}. Give both the same files, and restart the worker.`,
    });
  }
  // Node keeps a module that it has loaded, so an earlier version might grade under the hash of the new.
  if (hasChanged && suites.some(hasModuleCheck)) {
    throw new UsageError('Its code has changed since it started, and checks run inside it.', {
      remedy: 'Restart the worker.',
    });
  }
  const responders = {
    candidate: await participants.candidate.open(),
    baseline: await participants.baseline?.open(),
  };
  return { run, suites, responders };
}

export type JoinedRun = Awaited<ReturnType<typeof joinRun>>;

async function otherSide(
  workspace: Workspace,
  { plan }: Run,
  suites: Suite[],
): Promise<Contender | undefined> {
  const { against } = plan;
  if (!against || against.kind === 'baseline') return undefined;
  const { name } = against.target;
  if (against.kind === 'target') return planContender(workspace, name, suites);
  const { then } = await projectAtCommit(workspace, name, against.commit);
  const old = { ...workspace, project: then };
  const shared = suites.filter((suite) => !against.lacks?.includes(suite.name));
  return planContender({ ...old, models: sharedModels(old) }, name, shared);
}

function hasModuleCheck({ criteria }: Suite): boolean {
  return criteria.some(({ source: { spec } }) => {
    if (!('check' in spec)) return false;
    const { module, grounded } = spec.check;
    return Boolean(module ?? (typeof grounded === 'object' && grounded.module));
  });
}

function whereIs(git: GitState | null): string {
  return git ? `at commit ${git.commit.slice(0, 8)}${git.dirty ? ' with changes' : ''}` : 'outside git';
}
