import type { LedgerSuite } from '../core/ledger.ts';
import type { Run } from '../core/run.ts';
import { today } from '../core/time.ts';
import { restoreLedger } from '../runs/build-ledger.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCriticalFailures, saveCriticalFailures } from '../store/critical-failures.ts';
import { unconcludedRuns } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { resumeCommand } from './commands.ts';
import { confirmedCriticalFailures } from './decision/decide.ts';
import type { GateInput } from './decision/gate-input.ts';
import { readApprovals } from './signoff.ts';

/** Gathers what a decision rests on besides the run's own samples. */
export async function gateInputFor(
  { project, store }: Workspace,
  run: Run,
  suites: LedgerSuite[],
  { mode, comparison }: Pick<GateInput, 'mode' | 'comparison'>,
): Promise<GateInput> {
  const { id, plan } = run;
  const candidateRecorded = plan.candidate.kind === 'recorded';
  const lacks = plan.against?.kind === 'baseline' ? undefined : plan.against?.lacks;
  const input: GateInput = {
    run: id,
    resume: resumeCommand(run),
    mode,
    today: today(),
    repeats: plan.repeats,
    suites: suites.map((suite) => (lacks?.includes(suite.name) ? { ...suite, uncompared: true } : suite)),
    candidateRecorded,
    comparison: candidateRecorded && comparison === 'live' ? 'recorded' : comparison,
    approvals: await readApprovals(project.directory),
    standing: [],
  };
  await recordUnconcluded(store, plan.candidate.version, input);
  const standing = await readCriticalFailures(store, plan.candidate.version);
  return { ...input, standing: standing.filter((failure) => failure.run !== id) };
}

/** A prompt trial, or a run that was killed, never stored its critical failures, and they must stand all the same. */
async function recordUnconcluded(store: Store, targetVersion: string, input: GateInput): Promise<void> {
  if (!input.suites.some(({ criteria }) => criteria.some(({ role }) => role === 'critical'))) return;
  for (const earlier of await unconcludedRuns(store, targetVersion)) {
    if (earlier.id === input.run) continue;
    const suites = input.suites.map((suite) => ({
      ...suite,
      cases: suite.cases.map((entry) => ({ ...entry, candidate: [], baseline: [] })),
    }));
    await restoreLedger(suites, store, earlier);
    const failures = confirmedCriticalFailures({ ...input, suites, run: earlier.id, mode: 'gate' });
    await saveCriticalFailures(store, targetVersion, failures);
  }
}
