import { UsageError } from '../core/errors.ts';
import { differences } from '../core/fingerprints.ts';
import type { GitState, Run } from '../core/run.ts';
import type { ReadImage } from '../core/transcript.ts';
import { projectAtCommit } from '../gate/commit-opponent.ts';
import { signedBook } from '../gate/signoff.ts';
import { gitState } from '../project/git/git-state.ts';
import { type Contender, planContender } from '../runs/contender.ts';
import { type Participants, runFingerprints } from '../runs/distributed/run-fingerprints.ts';
import { storedSuites } from '../runs/load-suites.ts';
import { refuseErased } from '../runs/refuse-erased.ts';
import { sharedModels } from '../runs/shared-models.ts';
import { storedContender } from '../runs/stored-contender.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import { findRun } from '../store/runs.ts';
import type { Dispatch } from '../store/workers/dispatches.ts';

/** Loads a run from this machine's files and the store's cases. Rejects with a `UsageError` that says what differs. */
export async function joinRun(workspace: Workspace, dispatch: Dispatch, readImage: ReadImage) {
  const { store, project } = workspace;
  const run = await findRun(store, dispatch.run);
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
  if (suites.some(({ criteria }) => criteria.some(({ grader }) => grader.isStale))) {
    throw new UsageError('A check’s code has changed since it was loaded.', {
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

function whereIs(git: GitState | null): string {
  return git ? `at commit ${git.commit.slice(0, 8)}${git.dirty ? ' with changes' : ''}` : 'outside git';
}
