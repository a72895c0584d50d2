import { contentHash } from '../../core/hash.ts';
import { canonicalJson } from '../../core/json.ts';
import { Mark } from '../../core/ledger.ts';
import type { Ending, Round } from '../../core/optimization.ts';
import { isFailure } from '../../gate/decision/marks.ts';
import { ATTEMPTS } from '../../grading/ask.ts';
import { Halt } from './budget.ts';
import { drawn, leads } from './front.ts';
import { type Lab, OUTAGE } from './lab.ts';
import type { Problem } from './load-problem.ts';
import { NO_ANSWER, reflect } from './reflect.ts';
import { inMain, objectiveMark, passes, type Trial } from './trial.ts';
import { bestTrial, keptTrials, tryCandidate } from './try-candidate.ts';

/** The failures that the writer reads in one round. */
const BATCH = 4;
/** Rounds without a new best, after which the rest of the budget is left unspent. */
const PATIENCE = 12;

/** The calls that it takes to bring one candidate through, without any second samples. */
export function callsForRound({ selection, constrained }: Problem, isFirst: boolean): number {
  const selecting = new Set(selection);
  const others = constrained.filter(({ suite, row }) => suite > 0 || !selecting.has(row)).length;
  return 2 * BATCH + ATTEMPTS + selection.length * (isFirst ? 2 : 1) + others;
}

/** Rewrites, tries and keeps candidates until it must end. Every step can be taken up again from the journal. */
export async function search(lab: Lab): Promise<Ending> {
  const { rounds } = lab.journal;
  try {
    for (;;) {
      const last = rounds.at(-1);
      const round = last?.fate === 'unfinished' ? last : await propose(lab);
      if (typeof round === 'string') return round;
      if (round.fate !== 'refused')
        Object.assign(round, await tryCandidate(lab, lab.trial(round.run), round.batch));
      await lab.save();
      lab.options.onNotice(`Round ${rounds.length}: ${round.fate}. ${round.why}`);
      if (rounds.length >= OUTAGE && rounds.slice(-OUTAGE).every(({ why }) => why === NO_ANSWER))
        throw new Halt('errors');
    }
  } catch (error) {
    // Having judged nothing is not the same as having found nothing.
    const judged = rounds.some(({ fate, why }) => fate !== 'unfinished' && why !== NO_ANSWER);
    if (error instanceof Halt && error.isOverBudget && judged) return 'budget';
    throw error;
  }
}

async function propose(lab: Lab): Promise<Round | Ending> {
  const { problem, budget } = lab;
  const { rounds } = lab.journal;
  if (passes(problem, bestTrial(lab), problem.selection).every(Boolean)) return 'perfect';
  if (rounds.length - rounds.findLastIndex(({ fate }) => fate === 'best') > PATIENCE) return 'stalled';
  // A candidate that could not be brought through is not worth writing.
  const isFirst = problem.selection.some((row) => objectiveMark(problem, lab.original, row) === Mark.none);
  const calls = callsForRound(problem, isFirst);
  budget.require(calls, calls * lab.journal.dearest);

  const found = await parentWithFailures(lab);
  if (!found) return 'nothing-to-learn';
  const { parent, batch } = found;
  const prompt = problem.goal.prompts[rounds.length % problem.goal.prompts.length] ?? '';
  const proposal = await reflect(lab, parent, prompt, batch);
  const round = { parent: parent.id, prompt };
  const record = async (made: Round) => {
    rounds.push(made);
    await lab.save();
    return made;
  };
  if ('refused' in proposal) return record({ ...round, fate: 'refused', why: proposal.refused });

  const texts = { ...parent.texts, [prompt]: proposal.text };
  const twin = lab.trials.find((trial) => canonicalJson(trial.texts) === canonicalJson(texts));
  if (twin) return record({ ...round, fate: 'refused', why: `It is the same as ${twin.id}.` });
  const { id } = await lab.begin(texts, `Round ${rounds.length + 1} of ${lab.original.id}.`);
  return record({ ...round, fate: 'unfinished', why: '', run: id, batch });
}

/** Drawn in proportion to the cases that it leads on, among those that still fail some learning case. */
async function parentWithFailures(lab: Lab): Promise<{ parent: Trial; batch: number[] } | undefined> {
  const { problem } = lab;
  const kept = keptTrials(lab);
  const weights = leads(kept.map((trial) => passes(problem, trial, problem.selection)));
  const share = Number.parseInt(contentHash('parent/1', lab.journal.rounds.length).slice(0, 8), 16) / 2 ** 32;
  for (;;) {
    const position = drawn(weights, share);
    const parent = kept[position];
    if (!parent) return undefined;
    const batch = await failuresOf(lab, parent);
    if (batch.length > 0) return { parent, batch };
    weights[position] = 0;
  }
}

/** Each round starts further along the learning split. A result that the parent already has is not taken again. */
async function failuresOf(lab: Lab, parent: Trial): Promise<number[]> {
  const { learning } = lab.problem;
  const start = (lab.journal.rounds.length * BATCH) % learning.length;
  const waiting = [...learning.slice(start), ...learning.slice(0, start)];
  const failures: number[] = [];
  while (failures.length < BATCH && waiting.length > 0) {
    const rows = waiting.splice(0, BATCH - failures.length);
    await lab.take(parent, rows.map(inMain));
    failures.push(...rows.filter((row) => isFailure(objectiveMark(lab.problem, parent, row))));
  }
  return failures;
}
