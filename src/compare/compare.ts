import type { Comparison } from '../core/comparison.ts';
import { NotFoundError, UsageError } from '../core/errors.ts';
import { count, didYouMean } from '../core/words.ts';
import { prepare } from '../gate/prepare.ts';
import { type RunOptions, run } from '../gate/run.ts';
import { planContender } from '../runs/contender.ts';
import { capsOf, screeningCalls } from '../runs/start-run.ts';
import { type Workspace, withWorkspace } from '../runs/workspace.ts';
import { findRun } from '../store/runs.ts';
import { checkColumnCount, columnNamed, type RunSide } from './columns.ts';
import { comparisonOf } from './comparison-of.ts';
import { lineUp } from './line-up.ts';

/** `maxCalls` and `maxCost` cover all the targets together. */
export type CompareOptions = Omit<RunOptions, 'target' | 'resume' | 'regrade' | 'by'>;

/** Compares each with the first. A target's name runs that target; anything else names a stored run. */
export async function compare(names: string[], options: CompareOptions = {}): Promise<Comparison> {
  checkColumnCount(names.length);
  return withWorkspace(options, async (workspace) => {
    const isTarget = (name: string) => Object.hasOwn(workspace.project.config.targets, name);
    // Stored runs come first, so that a mistyped one costs nothing and `latest` is not one of the new ones.
    const stored = await Promise.all(
      names.map((name) => (isTarget(name) ? name : storedColumn(workspace, name))),
    );
    const runTarget = await targetRunner(workspace, names.filter(isTarget), options);
    const columns = [];
    for (const column of stored) columns.push(typeof column === 'string' ? await runTarget(column) : column);
    return comparisonOf(workspace.store, await lineUp(workspace, columns));
  });
}

function storedColumn({ store, project }: Workspace, name: string): Promise<RunSide> {
  return columnNamed(store, name).catch((error) => {
    if (!(error instanceof NotFoundError)) throw error;
    throw new UsageError(`There is no target or run "${name}".`, {
      remedy: `${didYouMean(name, Object.keys(project.config.targets))} \`countersign runs\` lists the runs.`,
    });
  });
}

/** Checks every target before any is called, and then runs each on the same cases under what is left of the caps. */
async function targetRunner(workspace: Workspace, targets: string[], options: CompareOptions) {
  const left = await checkedOptions(workspace, targets, options);
  return async (target: string): Promise<RunSide> => {
    workspace.signal.throwIfAborted();
    const name = options.name && targets.length > 1 ? `${options.name}/${target}` : options.name;
    const { run: id, spent } = await run({ ...left, target, name });
    if (left.maxCalls !== undefined) left.maxCalls -= spent.calls;
    if (left.maxCost !== undefined)
      left.maxCost = spent.unpriced ? 0 : Math.max(0, left.maxCost - spent.cost);
    return { run: await findRun(workspace.store, id), side: 'candidate' };
  };
}

async function checkedOptions(
  workspace: Workspace,
  targets: string[],
  options: CompareOptions,
): Promise<CompareOptions> {
  const [first, ...others] = targets;
  if (first === undefined) {
    const { profile, suites, where, onlyFailing, repeat } = options;
    if (!(profile || suites || where || onlyFailing || repeat)) return options;
    throw new UsageError(
      'Cases and repeats can be chosen only for a target, and these are all stored runs.',
      { remedy: 'Leave those flags out: runs are compared on all the cases that they share.' },
    );
  }
  const setup = await prepare(workspace, 'run', { ...options, target: first });
  for (const target of others) await planContender(workspace, target, setup.suites);
  const caps = capsOf(workspace, setup, options);
  const calls = screeningCalls(setup) * targets.length;
  if (caps.maxCalls !== undefined && caps.maxCalls < calls) {
    throw new UsageError(
      `This comparison takes ${count(calls, 'call')}, above the cap of ${caps.maxCalls}.`,
      { remedy: 'Raise maxCalls, or choose fewer cases.' },
    );
  }
  return { ...options, ...caps, onlyFailing: setup.selection.failingIn };
}
