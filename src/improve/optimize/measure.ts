import type { Reason } from '../../core/decision.ts';
import type { Ending } from '../../core/optimization.ts';
import type { Report } from '../../core/run.ts';
import { decide, nextWork } from '../../gate/decision/decide.ts';
import { Rulings } from '../../gate/decision/rulings.ts';
import { withReasons } from '../../gate/decision/with-reasons.ts';
import { signaturesOf } from '../../gate/signoff.ts';
import type { Execution } from '../../runs/execute.ts';
import type { Suite } from '../../runs/suite.ts';
import { countLooks } from '../../store/optimizations.ts';
import { saveReport } from '../../store/reports.ts';
import { findRun } from '../../store/runs.ts';
import { Halt } from './budget.ts';
import { checkConstraints } from './check-constraints.ts';
import { type Gain, heldOutGain } from './held-out-gain.ts';
import type { Lab } from './lab.ts';
import { reportOf } from './report-trials.ts';
import { distinctCases } from './split-cases.ts';
import { narrowed, type Trial } from './trial.ts';

export interface Measured {
  gate: Report;
  /** Undefined if it stopped before every case was taken. */
  gain: Gain | undefined;
  /** A constraint that the candidate broke. */
  broken: string | undefined;
  /** Every constraint has been checked. */
  checked: boolean;
  halt: Halt | undefined;
}

/** Both sides of every held-out case, and a quarter more for confirming doubts. */
export function callsForMeasurement(heldOut: Suite[]): number {
  return Math.ceil(2.5 * heldOut.reduce((sum, { cases }) => sum + cases.length, 0));
}

/** Gates the best candidate against the current prompts on the held-out cases, which nothing has seen until now. */
export async function measure(lab: Lab, best: Trial, heldOut: Suite[], ending: Ending): Promise<Measured> {
  const { problem } = lab;
  const execution = await startMeasurement(lab, best, heldOut, ending);
  const { run, ledger } = execution;
  const input = lab.gateInput(run.id, ledger, { mode: 'gate', comparison: 'live' });
  const { position } = problem.objective;
  const constraints = () => checkConstraints(input, { suite: problem.main.name, position });
  const counted = new Set(distinctCases(heldOut[0]?.cases ?? [], position).map((item) => item.case.id));
  function gain() {
    const cases = ledger[0] ? new Rulings(input.approvals.overrulings).apply(ledger[0]).cases : [];
    return heldOutGain(
      cases.filter(({ id }) => counted.has(id)),
      position,
    );
  }
  // Constraints come before the gate's own doubts, which are worth settling only for a diff that will be offered.
  function wanted() {
    const measured = gain();
    if (!measured) return [...nextWork(input)];
    const { broken, work } = constraints();
    if (broken || measured.lower <= 0) return [];
    return work.length > 0 ? work : [...nextWork(input)];
  }

  let halt: Halt | undefined;
  lab.budget.reserve = 0;
  try {
    for (let work = wanted(); work.length > 0; work = wanted())
      await lab.perform({ ...execution, cache: false }, work);
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    halt = error;
  }

  const { broken, work } = constraints();
  const decision = withReasons(decide(input), [...failuresInSearch(lab, best), ...brokenReason(broken)]);
  const signatures = signaturesOf(heldOut);
  const gate = { ...reportOf(run, decision), ...(signatures.length > 0 && { signatures }) };
  await saveReport(lab.workspace.store, gate);
  const found = gain();
  // Errors may have hidden a gain, so its absence is no finding.
  if (found && found.errors > 0 && found.lower <= 0) halt ??= new Halt('errors');
  return { gate, gain: found, broken, checked: work.length === 0, halt };
}

async function startMeasurement(lab: Lab, best: Trial, suites: Suite[], ending: Ending): Promise<Execution> {
  const { journal } = lab;
  const { store } = lab.workspace;
  const baseline = lab.contender(lab.original.texts);
  const execution = await lab.start(
    {
      suites,
      baseline,
      candidate: lab.contender(best.texts),
      against: { kind: 'target', target: baseline.planned },
      resumed: journal.measurement && (await findRun(store, journal.measurement.run)),
    },
    `Measures ${best.id} on held-out cases.`,
  );
  journal.measurement ??= {
    run: execution.run.id,
    look: (await countLooks(store, journal.goal.suite)) + 1,
    ending,
  };
  await lab.save();
  return execution;
}

/** A failure that the current prompts share does not reject a candidate, but is no excuse in a gate. */
function failuresInSearch(lab: Lab, best: Trial): Reason[] {
  const input = lab.gateInput(best.id, narrowed(best).ledger, { mode: 'gate', comparison: 'none' });
  const { reasons, warnings } = decide(input);
  return [...reasons, ...warnings]
    .filter(({ kind }) => kind === 'critical' || kind === 'must-pass')
    .map((reason) => ({ ...reason, cases: reason.cases?.map((exhibit) => ({ ...exhibit, run: best.id })) }));
}

function brokenReason(broken: string | undefined): Reason[] {
  if (!broken) return [];
  const remedy = 'Keep the current prompts, and add cases like this one so that a search meets them.';
  return [
    { kind: 'constraint', effect: 'block', message: `The candidate broke a constraint. ${broken}`, remedy },
  ];
}
