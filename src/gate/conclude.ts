import type { Cell, Decision, Reason } from '../core/decision.ts';
import { isFiltered, type Report, type Run } from '../core/run.ts';
import { count, dollars, listOf } from '../core/words.ts';
import type { Stop } from '../runs/allowance.ts';
import { type Failure, readFailures } from '../runs/read-failures.ts';
import type { Workspace } from '../runs/workspace.ts';
import { saveCriticalFailures } from '../store/critical-failures.ts';
import { readReport, saveReport } from '../store/reports.ts';
import { listRuns } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { resumeCommand } from './commands.ts';
import { cellsBy } from './decision/cells.ts';
import { confirmedCriticalFailures, decide } from './decision/decide.ts';
import type { GateInput } from './decision/gate-input.ts';

export interface Evaluation extends Report {
  /** The cases to read first. Unlike the rest of the report, these hold patient text. */
  failures: Failure[];
  /** The cells regrouped by another segment, whose values stand in `category`. */
  by?: { segment: string; cells: Cell[] };
}

export interface Circumstances {
  /** What it was compared with, in words. */
  against?: string;
  /** Reasons that the samples alone do not show. */
  reasons?: Reason[];
  stop?: Stop;
  by?: string;
}

/** Decides, and stores the report and whatever must stand against this version in later runs. */
export async function conclude(
  { store }: Workspace,
  run: Run,
  input: GateInput,
  circumstances: Circumstances,
): Promise<Evaluation> {
  const { against = null, reasons = [], stop, by } = circumstances;
  const attempts = run.plan.kind === 'gate' ? await attemptsBefore(store, run) : undefined;
  const decision = withReasons(decide(input), [
    ...(stop ? [stopReason(stop, run)] : []),
    ...(input.mode === 'gate' && isFiltered(run.plan.selection) ? [FILTERED] : []),
    ...reasons,
    ...(attempts?.warnings ?? []),
  ]);
  const report: Report = {
    run: run.id,
    kind: input.mode === 'gate' ? 'gate' : run.plan.kind,
    target: run.plan.candidate.name,
    against,
    attempt: attempts?.attempt,
    ...decision,
    spent: run.progress.spent,
  };
  await saveCriticalFailures(store, run.plan.candidate.version, confirmedCriticalFailures(input));
  await saveReport(store, report);
  return {
    ...report,
    failures: await readFailures(store, run, report),
    by: by === undefined ? undefined : { segment: by, cells: cellsBy(input, by) },
  };
}

const FILTERED: Reason = {
  kind: 'filtered',
  effect: 'inconclusive',
  message: 'The cases were chosen by hand, so this run cannot clear a release.',
  remedy: 'Gate without filters, or name the suites in a profile and use --profile.',
};

function withReasons(decision: Decision, extra: Reason[]): Decision {
  const holds = extra.filter(({ effect }) => effect === 'inconclusive');
  const blocks = decision.reasons.filter(({ effect }) => effect === 'block');
  return {
    ...decision,
    verdict: decision.verdict === 'pass' && holds.length > 0 ? 'inconclusive' : decision.verdict,
    reasons: [...blocks, ...holds, ...decision.reasons.filter(({ effect }) => effect !== 'block')],
    warnings: [...decision.warnings, ...extra.filter(({ effect }) => effect === 'warning')],
  };
}

function stopReason(stop: Stop, run: Run): Reason {
  const { progress } = run;
  const resume = `\`${resumeCommand(run)}`;
  const [cause, remedy] = {
    interrupted: ['was interrupted', `Continue it with ${resume}\`.`],
    'max-calls': [
      'reached its cap on calls',
      `Continue it with ${resume} --max-calls N\`, under a higher cap.`,
    ],
    'max-cost': [
      `reached its cost cap at ${dollars(progress.spent.cost)}`,
      `Continue it with ${resume} --max-cost DOLLARS\`, under a higher cap.`,
    ],
    unpriced: [
      'used tokens of unknown price, so its cost cap cannot be kept',
      `Have the target report its \`cost\`, or continue with ${resume}\` and no cap.`,
    ],
  }[stop] as [string, string];
  const message = `The run ${cause}, after ${progress.done} of ${count(progress.total, 'sample')}.`;
  return { kind: 'stopped', effect: 'inconclusive', message, remedy };
}

/** The gate's guarantee holds for one attempt, so trying again until it passes has to show. */
async function attemptsBefore(store: Store, run: Run): Promise<{ attempt: number; warnings: Reason[] }> {
  const gates = await listRuns(store, { kind: 'gate', targetVersion: run.plan.candidate.version });
  const earlier = [];
  for (const { id } of gates.filter(({ createdAt }) => createdAt < run.createdAt).reverse()) {
    earlier.push({ id, verdict: (await readReport(store, id))?.verdict ?? 'unfinished' });
  }
  // A new CI machine has no earlier runs in its store, but GitHub Actions counts a job's re-runs.
  const reruns = Number(process.env.GITHUB_RUN_ATTEMPT ?? 1) || 1;
  const attempt = Math.max(earlier.length + 1, reruns, (await readReport(store, run.id))?.attempt ?? 1);
  if (attempt === earlier.length + 1 && earlier.every(({ verdict }) => verdict === 'pass'))
    return { attempt, warnings: [] };

  const known =
    earlier.length > 0 ? ` Earlier: ${listOf(earlier.map(({ id, verdict }) => `${id} (${verdict})`))}.` : '';
  const warning: Reason = {
    kind: 'attempts',
    effect: 'warning',
    message: `This is attempt ${attempt} on the same version of the candidate.${known}`,
    remedy:
      'Read what stopped the earlier attempts: each new attempt is another chance for a real fault to slip through.',
  };
  return { attempt, warnings: [warning] };
}
