import { UsageError } from '../core/errors.ts';
import type { LedgerSuite } from '../core/ledger.ts';
import type { Run, RunPlan } from '../core/run.ts';
import { readScorecards, type Scorecard } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCaseSamples } from '../store/results.ts';
import { findRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { GateInput } from './decision/gate-input.ts';
import { Rulings } from './decision/rulings.ts';
import { gateInputFor } from './gate-input-for.ts';
import { calledOpponent } from './opponent.ts';

/** A stored run as the gate's rules see it, with today's overrulings in place of the verdicts. */
export interface StoredRun {
  run: Run;
  scorecards: Scorecard[];
  input: GateInput;
}

/** One that is no longer running. */
export async function findEndedRun(store: Store, reference: string): Promise<Run> {
  const run = await findRun(store, reference);
  if (run.status !== 'running') return run;
  throw new UsageError(`Run ${run.id} is still running.`, { remedy: 'Wait for it to finish.' });
}

export async function openStoredRun(workspace: Workspace, run: Run): Promise<StoredRun> {
  const { store } = workspace;
  const input = await gateInputFor(workspace, run, [], { mode: 'run', comparison: comparisonOf(run.plan) });
  const { overrulings } = input.approvals;
  const rulings = new Rulings(overrulings);
  const singledOut = new Set([...overrulings, ...input.standing].map(({ caseHash }) => caseHash));
  const scorecards = [];
  for (const scorecard of await readScorecards(store, run)) {
    const ledger =
      singledOut.size > 0 ? await withWholeCases(store, run, scorecard, singledOut) : scorecard.ledger;
    scorecards.push({ ...scorecard, ledger: rulings.apply(ledger) });
  }
  return { run, scorecards, input: { ...input, suites: scorecards.map(({ ledger }) => ledger) } };
}

function comparisonOf({ against }: RunPlan): GateInput['comparison'] {
  if (!against) return 'none';
  return against.kind === 'baseline' ? 'stored' : calledOpponent(against).comparison;
}

/** A ruling or a standing failure is about one case and transcript, which the packed rows do not identify. */
async function withWholeCases(
  store: Store,
  run: Run,
  { ledger, read }: Scorecard,
  caseHashes: Set<string>,
): Promise<LedgerSuite> {
  const [ids, hashes] = [await read('ids'), await read('hashes')];
  const cases = [...ledger.cases];
  for (const [row, hash] of hashes.entries()) {
    const [id, packed] = [ids[row], cases[row]];
    if (!caseHashes.has(hash) || id === undefined || !packed) continue;
    const whole = { ...packed, id, hash, candidate: [...packed.candidate], baseline: [...packed.baseline] };
    for (const { side, sample, summary } of await readCaseSamples(store, run.id, ledger.name, id))
      whole[side][sample] = summary;
    cases[row] = whole;
  }
  return { ...ledger, cases };
}
