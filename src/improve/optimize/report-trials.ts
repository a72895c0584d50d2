import type { Decision } from '../../core/decision.ts';
import type { Report, Run } from '../../core/run.ts';
import { decide } from '../../gate/decision/decide.ts';
import { closeScorecards, openScorecards } from '../../runs/scorecard/write.ts';
import { saveReport } from '../../store/reports.ts';
import { reviseRun, updateRun } from '../../store/runs.ts';
import type { Store } from '../../store/store.ts';
import type { Lab } from './lab.ts';
import { narrowed } from './trial.ts';

/** Gives each trial the report of a plain run over the cases that it took, and a note on how it fared. */
export async function reportTrials(lab: Lab, store: Store): Promise<void> {
  const { rounds, original } = lab.journal;
  for (const trial of lab.trials) {
    const { run, ledger } = narrowed(trial);
    const index = rounds.findIndex((round) => 'run' in round && round.run === run.id);
    const round = rounds[index];
    const note = round ? `Round ${index + 1} of ${original}: ${round.fate}. ${round.why}`.trim() : run.note;
    const suites = run.plan.suites.map((suite, position) => ({
      ...suite,
      cases: ledger[position]?.cases.length ?? 0,
    }));
    await reviseRun(store, { ...run, note, plan: { ...run.plan, suites } });
    await openScorecards(store, run, ledger);
    await closeScorecards(store, run, ledger);
    await updateRun(store, run.id, round?.fate === 'unfinished' ? 'stopped' : 'finished', run.progress);
    const taken = ledger.filter(({ cases }) => cases.length > 0);
    await saveReport(
      store,
      reportOf(run, decide(lab.gateInput(run.id, taken, { mode: 'run', comparison: 'none' }))),
    );
  }
}

export function reportOf({ id, plan, progress }: Run, decision: Decision): Report {
  const against = plan.against ? 'its current prompts' : null;
  // A trial is decided again by its optimisation, since no gate takes it.
  const forTrial = (reason: Decision['reasons'][number]) => ({
    ...reason,
    remedy: reason.remedy.replaceAll('countersign gate --from', 'countersign optimize --resume'),
  });
  const reasons = { reasons: decision.reasons.map(forTrial), warnings: decision.warnings.map(forTrial) };
  return {
    run: id,
    kind: plan.kind,
    target: plan.candidate.name,
    against,
    ...decision,
    ...reasons,
    spent: progress.spent,
  };
}
