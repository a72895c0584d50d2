import type { Reason } from '../core/decision.ts';
import { UsageError } from '../core/errors.ts';
import type { Run } from '../core/run.ts';
import { emptyLedger, restoreLedger } from '../runs/build-ledger.ts';
import { planContender } from '../runs/contender.ts';
import { requireSegment, selectSuites } from '../runs/select-suites.ts';
import type { Suite } from '../runs/suite.ts';
import { type Workspace, type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { readReport } from '../store/reports.ts';
import { findRun } from '../store/runs.ts';
import { baselineOpponent } from './baseline-opponent.ts';
import { conclude, type Evaluation } from './conclude.ts';
import { gateInputFor } from './gate-input-for.ts';
import { calledOpponent, type Opponent } from './opponent.ts';

/**
 * Gates a stored run under today's rules and approvals, calling nothing. Cases and criteria that have changed
 * since have no results, so they make it inconclusive.
 */
export function decideAgain(
  reference: string,
  options: WorkspaceOptions & { by?: string } = {},
): Promise<Evaluation> {
  return withWorkspace(options, async (workspace) => {
    const run = await findRun(workspace.store, reference);
    if (run.status === 'running') {
      throw new UsageError(`Run ${run.id} is still running.`, { remedy: 'Wait for it to finish.' });
    }
    const suites = await selectSuites(workspace, run.plan.selection, run);
    const by = options.by === undefined ? undefined : requireSegment(suites, options.by);
    const ledger = emptyLedger(suites);
    await restoreLedger(ledger, workspace.store, run);
    const opponent = await opponentOf(workspace, run, suites);
    opponent.enter?.(ledger);
    const input = await gateInputFor(workspace, run, ledger, {
      mode: 'gate',
      comparison: opponent.comparison,
    });
    const reasons = [...opponent.reasons, ...(await changedSince(workspace, run, suites))];
    return conclude(workspace, run, input, { by, reasons, against: opponent.label });
  });
}

async function opponentOf(
  { project, store }: Workspace,
  { id, plan }: Run,
  suites: Suite[],
): Promise<Opponent> {
  if (plan.against && plan.against.kind !== 'baseline') {
    const warnings = (await readReport(store, id))?.warnings ?? [];
    return calledOpponent(
      plan.against,
      warnings.filter(({ kind }) => kind === 'removed'),
    );
  }
  // Naming the run's own baseline makes its loss a reason, rather than the end of the comparison.
  const config = { ...project.config, baseline: project.config.baseline ?? plan.against?.path };
  return baselineOpponent({ ...project, config }, { suites, selection: plan.selection });
}

async function changedSince(workspace: Workspace, { id, plan }: Run, suites: Suite[]): Promise<Reason[]> {
  const { name, version } = plan.candidate;
  const now = await planContender(workspace, name, suites).catch(() => undefined);
  if (now?.planned.version === version) return [];
  return [
    {
      kind: 'other-version',
      effect: 'warning',
      message: `This verdict is about target "${name}" as run ${id} saw it, which differs from the files here.`,
      remedy: 'Run `countersign gate` to decide on these files.',
    },
  ];
}
