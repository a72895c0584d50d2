import { UsageError } from '../core/errors.ts';
import { planContender } from '../runs/contender.ts';
import type { Setup } from '../runs/start-run.ts';
import type { Workspace } from '../runs/workspace.ts';
import { baselineOpponent } from './baseline-opponent.ts';
import { commitOpponent } from './commit-opponent.ts';
import { aimsOn, calledOpponent, type Opponent } from './opponent.ts';

const GIT = 'git:';

/** `given` is the user's `--against`. A resumed gate keeps its opponent, even if the branch has moved since. */
export function findOpponent(
  workspace: Workspace,
  setup: Setup,
  given: string | undefined,
): Promise<Opponent> {
  const earlier = setup.resumed?.plan.against;
  if (earlier?.kind === 'commit' && (given === undefined || given === GIT + earlier.ref)) {
    return commitOpponent(workspace, setup, earlier.ref, earlier.commit);
  }
  const name = given ?? (earlier?.kind === 'target' ? earlier.target.name : undefined);
  if (name === undefined) return baselineOpponent(workspace.project, setup);
  return name.startsWith(GIT)
    ? commitOpponent(workspace, setup, name.slice(GIT.length))
    : targetOpponent(workspace, setup, name);
}

async function targetOpponent(
  workspace: Workspace,
  { candidate, suites }: Setup,
  name: string,
): Promise<Opponent> {
  const contender = await planContender(workspace, name, suites);
  if (
    contender.planned.version === candidate.planned.version &&
    contender.definition === candidate.definition
  ) {
    const twin = name === candidate.planned.name ? 'itself' : `"${name}", which is defined the same way`;
    throw new UsageError(`This compares target "${candidate.planned.name}" with ${twin}.`, {
      remedy: 'Name the new version with --target and the old one with --against, or use --against git:main.',
    });
  }
  const { lacks } = await aimsOn(workspace, name, suites);
  return { ...calledOpponent({ kind: 'target', target: contender.planned, lacks }), contender };
}
