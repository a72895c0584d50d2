import type { LedgerSuite } from '../core/ledger.ts';
import type { Run } from '../core/run.ts';
import { readLock } from '../project/lock.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCriticalFailures } from '../store/critical-failures.ts';
import type { GateInput } from './decision/gate-input.ts';

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** Gathers what a decision rests on besides the run's own samples. */
export async function gateInputFor(
  { project, store }: Workspace,
  { id, plan }: Run,
  suites: LedgerSuite[],
  { mode, comparison }: Pick<GateInput, 'mode' | 'comparison'>,
): Promise<GateInput> {
  const candidateRecorded = plan.candidate.kind === 'recorded';
  const lacks = plan.against?.kind === 'baseline' ? undefined : plan.against?.lacks;
  const standing = await readCriticalFailures(store, plan.candidate.version);
  return {
    run: id,
    mode,
    today: today(),
    repeats: plan.repeats,
    suites: suites.map((suite) => (lacks?.includes(suite.name) ? { ...suite, uncompared: true } : suite)),
    candidateRecorded,
    comparison: candidateRecorded && comparison === 'live' ? 'recorded' : comparison,
    approvals: await readLock(project.directory),
    standing: standing.filter((failure) => failure.run !== id),
  };
}
