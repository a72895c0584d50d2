import type { LedgerSuite } from '../core/ledger.ts';
import type { Run, RunPlan } from '../core/run.ts';
import { readScorecards, type Scorecard } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCaseSamples } from '../store/results.ts';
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

export async function openStoredRun(workspace: Workspace, run: Run): Promise<StoredRun> {
  const { store } = workspace;
  const input = await gateInputFor(workspace, run, [], { mode: 'run', comparison: comparisonOf(run.plan) });
  const { overrulings } = input.approvals;
  const rulings = new Rulings(overrulings);
  const ruled = new Set(overrulings.map(({ caseHash }) => caseHash));
  const scorecards = [];
  for (const scorecard of await readScorecards(store, run)) {
    const ledger = ruled.size > 0 ? await withDigests(store, run, scorecard.ledger, ruled) : scorecard.ledger;
    scorecards.push({ ...scorecard, ledger: rulings.apply(ledger) });
  }
  return { run, scorecards, input: { ...input, suites: scorecards.map(({ ledger }) => ledger) } };
}

function comparisonOf({ against }: RunPlan): GateInput['comparison'] {
  if (!against) return 'none';
  return against.kind === 'baseline' ? 'stored' : calledOpponent(against).comparison;
}

/** A ruling holds for one transcript, which only the whole sample identifies. */
async function withDigests(
  store: Store,
  { id }: Run,
  suite: LedgerSuite,
  caseHashes: Set<string>,
): Promise<LedgerSuite> {
  const cases = [...suite.cases];
  for (const [row, testCase] of suite.cases.entries()) {
    if (!caseHashes.has(testCase.hash)) continue;
    const whole = { ...testCase, candidate: [...testCase.candidate], baseline: [...testCase.baseline] };
    for (const { side, sample, summary } of await readCaseSamples(store, id, suite.name, testCase.id))
      whole[side][sample] = summary;
    cases[row] = whole;
  }
  return { ...suite, cases };
}
