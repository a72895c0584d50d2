import type { Reason } from '../core/decision.ts';
import { UsageError } from '../core/errors.ts';
import type { Run } from '../core/run.ts';
import { emptyLedger, restoreLedger } from '../runs/build-ledger.ts';
import { planContender } from '../runs/contender.ts';
import { changedParts } from '../runs/resume.ts';
import { requireSegment, selectSuites } from '../runs/select-suites.ts';
import { planSuite, type Suite } from '../runs/suite.ts';
import { type Workspace, type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { readCaseRecords } from '../store/cases.ts';
import { readReport } from '../store/reports.ts';
import { findRun } from '../store/runs.ts';
import { baselineOpponent } from './baseline-opponent.ts';
import { changedSince } from './changed-since.ts';
import { gateCommand } from './commands.ts';
import { conclude, type Evaluation } from './conclude.ts';
import { erasedCases } from './erased-cases.ts';
import { gateInputFor } from './gate-input-for.ts';
import { lostCoverage } from './lost-coverage.ts';
import { calledOpponent, type Opponent } from './opponent.ts';
import { enterSignatures, releaseReasons, signaturesOf, signedBook } from './signoff.ts';
import { findEndedRun } from './stored-run.ts';

/**
 * Gates a stored run under today's rules and approvals, calling nothing. Cases and criteria that have changed
 * since have no results, so they make it inconclusive.
 */
export function decideAgain(
  reference: string,
  options: WorkspaceOptions & { by?: string } = {},
): Promise<Evaluation> {
  return withWorkspace(options, (workspace) => decideAgainIn(workspace, reference, options));
}

/** The same in an open workspace. `by` is a segment to regroup by; the audit trail names `store.user`. */
export async function decideAgainIn(
  workspace: Workspace,
  reference: string,
  options: { by?: string } = {},
): Promise<Evaluation> {
  const run = await findEndedRun(workspace.store, reference);
  const { plan } = run;
  if (plan.kind !== 'run' && plan.kind !== 'gate') {
    throw new UsageError(`Run ${run.id} was started by \`${plan.kind}\`, so it cannot decide a release.`, {
      remedy: `Use \`${gateCommand(run)}\`.`,
    });
  }
  const book = await signedBook(workspace);
  const suites = await selectSuites(workspace, plan.selection, run, book?.rubricsOf);
  const by = options.by === undefined ? undefined : requireSegment(suites, options.by);
  const ledger = emptyLedger(suites);
  await restoreLedger(ledger, workspace.store, run);
  const opponent = await opponentOf(workspace, run, suites);
  opponent.enter?.(ledger);
  await enterSignatures(workspace, { book, suites }, ledger);
  const input = await gateInputFor(workspace, run, ledger, {
    mode: 'gate',
    comparison: opponent.comparison,
  });

  const here = await planContender(workspace, plan.candidate.name, suites).catch(() => undefined);
  const sameVersion = here?.planned.version === plan.candidate.version;
  const samePlan = changedParts(plan, { ...plan, suites: suites.map(planSuite) }).length === 0;
  const resume = plan.kind === 'gate' && sameVersion && samePlan ? input.resume : gateCommand(run);
  const lost = samePlan ? [] : await lostSince(workspace, run, suites);
  const reasons = [
    ...(await releaseReasons(workspace, { book, suites, selection: plan.selection }, plan.against)),
    ...new Map([...opponent.reasons, ...lost].map((reason) => [reason.message, reason])).values(),
    ...(await changedSince(workspace, run, suites)),
    ...(await erasedCases(workspace.store, run, suites)),
    ...(plan.regradeOf
      ? [regraded(run, await findRun(workspace.store, plan.regradeOf).catch(() => run))]
      : []),
    ...(sameVersion ? [] : [otherVersion(run)]),
  ];
  return conclude(
    workspace,
    run,
    { ...input, resume },
    { by, reasons, against: opponent.label, signatures: signaturesOf(suites) },
  );
}

async function opponentOf(
  { project, store }: Workspace,
  { id, plan }: Run,
  suites: Suite[],
): Promise<Opponent> {
  if (plan.against && plan.against.kind !== 'baseline') {
    // Later reports also hold what was lost since the run, which may have been put back.
    const warnings = (await readReport(store, id, 'first'))?.warnings ?? [];
    return calledOpponent(
      plan.against,
      warnings.filter(({ kind }) => kind === 'removed' || kind === 'eased'),
    );
  }
  // Naming the run's own baseline makes its loss a reason, rather than the end of the comparison.
  const config = { ...project.config, baseline: project.config.baseline ?? plan.against?.path };
  return baselineOpponent({ ...project, config }, { suites, selection: plan.selection });
}

async function lostSince({ store }: Workspace, { plan }: Run, suites: Suite[]): Promise<Reason[]> {
  // Such a run never passes, and its filter may leave out other cases today.
  if (plan.selection.where || plan.selection.failingIn) return [];
  const before = [];
  for (const suite of plan.suites)
    before.push({ ...suite, caseIds: [...(await readCaseRecords(store, suite.caseSet)).keys()] });
  return lostCoverage(before, suites, {});
}

/** Regrading leaves out the source's other side and confirmation samples, and draws its verdicts again. */
function regraded({ id }: Run, source: Run): Reason {
  return {
    kind: 'regraded',
    effect: 'inconclusive',
    message: `Run ${id} graded stored replies again, and a replay is not evidence for a release.`,
    remedy: `Take fresh replies with \`${gateCommand(source)}\`.`,
  };
}

function otherVersion(run: Run): Reason {
  return {
    kind: 'other-version',
    effect: 'warning',
    message: `This verdict is about target "${run.plan.candidate.name}" as run ${run.id} saw it, which differs from the files here.`,
    remedy: `Run \`${gateCommand(run)}\` to decide on these files.`,
  };
}
