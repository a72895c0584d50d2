import { UsageError } from '../core/errors.ts';
import type { Run, Selection } from '../core/run.ts';
import type { SegmentFilter } from '../core/segment-filter.ts';
import type { ExecutionOptions } from '../runs/start-run.ts';
import type { Workspace, WorkspaceOptions } from '../runs/workspace.ts';
import { findRun, listRuns } from '../store/runs.ts';

/** What every command that calls a target takes. */
export interface EvaluationOptions extends WorkspaceOptions, ExecutionOptions {
  /** By default, the configuration's first. */
  target?: string;
  profile?: string;
  suites?: string[];
  where?: SegmentFilter;
  /** Only the cases that did not pass in this run, or with `true` in the target's latest. */
  onlyFailing?: true | string;
  /** Continue this run, or with `true` the latest. What is not given again is taken from that run. */
  resume?: true | string;
  /** Also regroup the cells by this segment. */
  by?: string;
}

export async function selectionOf(
  workspace: Workspace,
  options: EvaluationOptions,
  target: string,
  earlier?: Run,
): Promise<Selection> {
  const before = earlier?.plan.selection ?? {};
  return {
    profile: options.profile ?? before.profile,
    suites: options.suites ?? before.suites,
    where: options.where ?? before.where,
    failingIn:
      before.failingIn ?? (options.onlyFailing && (await failingIn(workspace, options.onlyFailing, target))),
  };
}

async function failingIn({ store }: Workspace, reference: true | string, target: string): Promise<string> {
  const [run] =
    reference === true ? await listRuns(store, { target, limit: 1 }) : [await findRun(store, reference)];
  if (!run) {
    throw new UsageError(`Target "${target}" has no earlier run to take failures from.`, {
      remedy: 'Run it once without --only-failing.',
    });
  }
  return run.id;
}
