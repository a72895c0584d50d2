import { Mark } from '../../core/ledger.ts';
import type { Fate } from '../../core/optimization.ts';
import { count } from '../../core/words.ts';
import { batches } from '../../store/store.ts';
import { Halt } from './budget.ts';
import { brokenBudget, checkConstraints } from './check-constraints.ts';
import { prospect, racingOrder, total } from './front.ts';
import type { Lab } from './lab.ts';
import { inMain, narrowed, objectiveMark, passes, type Trial } from './trial.ts';

export interface Judged {
  fate: Fate;
  why: string;
}

/** The candidates that may be parents, the current prompts first. */
export function keptTrials(lab: Lab): Trial[] {
  const kept = lab.journal.rounds.flatMap((round) =>
    round.fate === 'best' || round.fate === 'kept' ? round.run : [],
  );
  return [lab.original, ...kept.map((run) => lab.trial(run))];
}

export function bestTrial(lab: Lab): Trial {
  const round = lab.journal.rounds.findLast(({ fate }) => fate === 'best');
  return round && 'run' in round ? lab.trial(round.run) : lab.original;
}

/** The cheapest test first: the failures that it was written for, the selection split, then every constraint. */
export async function tryCandidate(lab: Lab, trial: Trial, batch: number[]): Promise<Judged> {
  const { problem } = lab;
  await lab.take(trial, batch.map(inMain));
  if (total(passes(problem, trial, batch)) === 0)
    return {
      fate: 'dropped',
      why: `It mends none of the ${count(batch.length, 'failure')} that it was written for.`,
    };
  const early = await brokenConstraint(lab, trial);
  if (early) return { fate: 'rejected', why: early };

  const raced = await race(lab, trial);
  if (raced.fate !== 'best') return raced;
  for (const spots of batches(problem.constrained, stride(trial, problem.constrained.length))) {
    await lab.take(trial, spots);
    const broken = await brokenConstraint(lab, trial);
    if (broken) return { fate: 'rejected', why: broken };
  }
  const seen = (side: Trial) =>
    lab.gateInput(side.id, narrowed(side).ledger, { mode: 'run', comparison: 'none' });
  if (!brokenBudget(seen(trial), seen(lab.original))) return raced;
  // The current prompts have taken few of these cases, and may be as slow or as dear on the rest.
  await lab.take(lab.original, problem.constrained);
  const overspent = brokenBudget(seen(trial), seen(lab.original));
  return overspent ? { fate: 'rejected', why: overspent } : raced;
}

async function race(lab: Lab, trial: Trial): Promise<Judged> {
  const { problem } = lab;
  const { selection } = problem;
  await lab.take(lab.original, selection.map(inMain));
  const kept = keptTrials(lab).map((other) => passes(problem, other, selection));
  const order = racingOrder(passes(problem, bestTrial(lab), selection), kept);
  const seen = () =>
    selection.map((row) => {
      const mark = objectiveMark(problem, trial, row);
      return mark === Mark.none ? undefined : mark === Mark.pass;
    });

  for (const rows of batches(
    order.flatMap((index) => selection[index] ?? []),
    stride(trial, selection.length),
  )) {
    if (prospect(seen(), kept) === 'dropped') break;
    await lab.take(trial, rows.map(inMain));
    const broken = await brokenConstraint(lab, trial);
    if (broken) return { fate: 'rejected', why: broken };
  }
  const fate = prospect(seen(), kept);
  const taken = seen().filter((passed) => passed !== undefined);
  const score = `It passes ${total(taken)} of ${count(taken.length, 'selection case')}`;
  const ending = { best: '', kept: ', one of which no other does', dropped: ', and cannot lead' }[fate];
  return { fate, why: `${score}${ending}.` };
}

/** As many as run side by side, but few enough that stopping early saves something. */
function stride({ execution }: Trial, cases: number): number {
  return Math.max(1, Math.min(Math.max(execution.concurrency, 3), Math.ceil(cases / 4)));
}

async function brokenConstraint(lab: Lab, trial: Trial): Promise<string | undefined> {
  const { original, problem } = lab;
  const objective = { suite: problem.main.name, position: problem.objective.position };
  for (;;) {
    const suites = trial.execution.ledger.map((suite, index) => {
      const current = original.execution.ledger[index]?.cases ?? [];
      return {
        ...suite,
        cases: suite.cases.map((entry, row) => ({ ...entry, baseline: current[row]?.candidate ?? [] })),
      };
    });
    const { broken, unknown, work } = checkConstraints(
      lab.gateInput(trial.id, suites, { mode: 'gate', comparison: 'live' }),
      objective,
    );
    if (!broken && unknown) {
      // It is no fault of the candidate, and nothing unknown may pass.
      lab.options.onNotice(`${unknown} Read the error with \`countersign runs show ${trial.id}\`.`);
      throw new Halt('errors');
    }
    if (broken || work.length === 0) return broken;

    const own = work.filter(({ side }) => side === 'candidate');
    await lab.perform(narrowed(trial), own);
    // In their own run, the current prompts are the candidate.
    const theirs = work.flatMap((item) => {
      if (item.side === 'candidate') return [];
      const whole = suites
        .find(({ name }) => name === item.suite)
        ?.cases.find(({ id }) => id === item.caseId);
      return [
        {
          ...item,
          side: 'candidate' as const,
          criteria: (item.sample === 0 && whole?.criteria) || item.criteria,
        },
      ];
    });
    await lab.perform(narrowed(original, theirs), theirs);
  }
}
