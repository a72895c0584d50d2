import { existsSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { GraphNodes } from '../core/run.ts';
import { openModels } from '../models/open-models.ts';
import { casesOfSuite } from '../project/cases/cases-of-suite.ts';
import { checkoutCommit } from '../project/git/checkout-commit.ts';
import { gitState } from '../project/git/git-state.ts';
import { loadProject, type Project } from '../project/load-project.ts';
import { loadRubric } from '../project/load-rubric.ts';
import { aimedNames } from '../runs/aim-suites.ts';
import { type Contender, planContender } from '../runs/contender.ts';
import type { Setup } from '../runs/start-run.ts';
import type { Workspace } from '../runs/workspace.ts';
import { type EarlierSuite, lostCoverage } from './lost-coverage.ts';
import { aimsOn, calledOpponent, type Opponent } from './opponent.ts';

/** The candidate's target as another commit has it: its own definition, models, prompts and code. */
export async function commitOpponent(
  workspace: Workspace,
  setup: Setup,
  ref: string,
  pinned = ref,
): Promise<Opponent> {
  const { project, defer } = workspace;
  const { name } = setup.candidate.planned;
  const { commit, committed, then } = await projectAtCommit(workspace, name, pinned);
  const models = openModels(then.config.models);
  defer(() => models.close());
  const old = { ...workspace, project: then, models };
  const { graph, lacks } = await aimsOn(old, name, setup.suites);
  const shared = setup.suites.filter((suite) => !lacks?.includes(suite.name));
  const contender = await planContender(old, name, shared);

  const sameCommit = (await gitState(project.directory))?.commit === commit;
  const spec = then.config.targets[name];
  // Replies in a column of today's cases are the same whatever the commit.
  const fromCases = spec !== undefined && 'recorded' in spec && !spec.file;
  const pointsHere = JSON.stringify(spec).includes(JSON.stringify(project.directory + sep).slice(1, -1));
  refuseSelfComparison(setup.candidate, contender, ref, { sameSource: sameCommit || fromCases, pointsHere });

  const { where, failingIn } = setup.selection;
  const before = committed && !where && !failingIn ? await committedSuites(committed, project, graph) : [];
  const lost = lostCoverage(before, setup.suites, project.config.suites);
  return {
    ...calledOpponent({ kind: 'commit', ref, commit, target: contender.planned, lacks }, lost),
    contender,
  };
}

/** A checkout that lasts as long as the workspace. `then` is the project to take the target from. */
export async function projectAtCommit(
  { project, onOutput, signal, defer }: Workspace,
  target: string,
  ref: string,
) {
  const { commit, directory, remove } = await checkoutCommit(project, ref, onOutput, signal);
  defer(remove);
  const configFile = join(directory, basename(project.configFile));
  const committed = existsSync(configFile) ? await loadProject(configFile) : undefined;
  // A commit from before the target was configured still has the code that today's definition points to.
  const then =
    committed && Object.hasOwn(committed.config.targets, target)
      ? committed
      : { ...project, directory, configFile };
  return { commit, committed, then };
}

function refuseSelfComparison(
  candidate: Contender,
  other: Contender,
  ref: string,
  { sameSource, pointsHere }: { sameSource: boolean; pointsHere: boolean },
): void {
  const { name, kind, version, prompts } = candidate.planned;
  const refuse = (because: string, remedy: string) => {
    throw new UsageError(`This compares target "${name}" with itself: ${because}.`, { remedy });
  };
  if (pointsHere)
    refuse(`at ${ref} it names a file by its absolute path`, 'Make the path relative to the configuration.');
  if (version === other.planned.version && candidate.definition === other.definition && sameSource) {
    refuse(
      `it is no different at ${ref}`,
      'Name the commit that the change started from, such as git:main or git:HEAD~1.',
    );
  }
  const isRemote = kind === 'http' || kind === 'langgraph-server';
  if (isRemote && candidate.definition === other.definition && Object.keys(prompts).length === 0) {
    refuse(
      'both commits call the same address',
      'Serve the old version at another address and name it with --against, or use `countersign baseline accept`.',
    );
  }
}

/** A file that was broken then must not stop the change that mends it, so it counts as empty. */
async function committedSuites(
  { directory, config }: Project,
  today: Project,
  graph?: GraphNodes,
): Promise<EarlierSuite[]> {
  const suites = [];
  for (const [name, suite] of Object.entries(config.suites)) {
    // The graph was listed only if this gate runs a suite that is aimed at it.
    if (suite.agent && !graph && today.config.suites[name]?.agent) continue;
    // Cases that come from a command are the same on both sides anyway.
    const loaded = 'file' in suite.cases && (await casesOfSuite({ directory, config }, name).catch(() => {}));
    const rubrics = await Promise.all(
      suite.rubrics.map((path) => loadRubric(path, directory).catch(() => {})),
    );
    const criteria = rubrics.flatMap((rubric) => rubric?.criteria ?? []);
    const isShared = (id: string) => criteria.filter((other) => other.id === id).length > 1;
    const earlier = {
      caseIds: loaded ? loaded.cases.map(({ id }) => id) : [],
      criteria: criteria.map(({ rubric, id, rules }) => ({
        ...rules,
        name: isShared(id) ? `${rubric}/${id}` : id,
      })),
      budgets: suite.budgets,
    };
    for (const aimed of graph ? aimedNames(name, suite, graph) : [name])
      suites.push({ ...earlier, name: aimed });
  }
  return suites;
}
