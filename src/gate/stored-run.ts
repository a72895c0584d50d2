import { UsageError } from '../core/errors.ts';
import type { LedgerCase, LedgerSuite } from '../core/ledger.ts';
import type { Run, RunPlan } from '../core/run.ts';
import { readScorecards, type Scorecard } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCaseSamples, readFailing } from '../store/results.ts';
import { findRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { confirmedCriticalFailures } from './decision/decide.ts';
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
      singledOut.size > 0
        ? await withWholeCases(store, run, scorecard, (_, hash) => singledOut.has(hash))
        : scorecard.ledger;
    scorecards.push({ ...scorecard, ledger: rulings.apply(ledger) });
  }
  return { run, scorecards, input: { ...input, suites: scorecards.map(({ ledger }) => ledger) } };
}

function comparisonOf({ against }: RunPlan): GateInput['comparison'] {
  if (!against) return 'none';
  return against.kind === 'baseline' ? 'stored' : calledOpponent(against).comparison;
}

/** Whether its samples hold a confirmed critical failure that nobody has overruled. */
export async function hasCriticalFailure(workspace: Workspace, run: Run): Promise<boolean> {
  const { store } = workspace;
  if (!run.plan.suites.some(({ criteria }) => criteria.some(({ role }) => role === 'critical'))) return false;
  const failing = new Set((await readFailing(store, run.id)).map(({ caseId }) => caseId));
  if (failing.size === 0) return false;
  const suites = [];
  for (const scorecard of await readScorecards(store, run))
    suites.push(await withWholeCases(store, run, scorecard, (id) => failing.has(id)));
  const input = await gateInputFor(workspace, run, [], { mode: 'gate', comparison: 'none' });
  return confirmedCriticalFailures({ ...input, suites }).length > 0;
}

/** A ruling or a standing failure is about one case and transcript, which the packed rows do not identify. */
async function withWholeCases(
  store: Store,
  run: Run,
  { ledger, read }: Scorecard,
  isWanted: (id: string, hash: string) => boolean,
): Promise<LedgerSuite> {
  const [ids, hashes] = [await read('ids'), await read('hashes')];
  const wanted = new Map<string, LedgerCase>();
  const cases = ledger.cases.map((packed, row) => {
    const [id = '', hash = ''] = [ids[row], hashes[row]];
    if (!isWanted(id, hash)) return packed;
    const whole = { ...packed, id, hash, candidate: [...packed.candidate], baseline: [...packed.baseline] };
    wanted.set(id, whole);
    return whole;
  });
  const samples = await readCaseSamples(store, run.id, ledger.name, [...wanted.keys()]);
  for (const { caseId, side, sample, summary } of samples) {
    const whole = wanted.get(caseId);
    if (whole) whole[side][sample] = summary;
  }
  return { ...ledger, cases };
}
