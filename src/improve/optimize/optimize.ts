import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Reason, ReleaseVerdict } from '../../core/decision.ts';
import { UsageError } from '../../core/errors.ts';
import type { Ending, Journal } from '../../core/optimization.ts';
import type { Report, Spent } from '../../core/run.ts';
import { count } from '../../core/words.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { makeStoreFolder } from '../../store/open-store.ts';
import { Halt } from './budget.ts';
import { chooseJournal, type GoalOptions } from './choose-journal.ts';
import { diffRoot } from './editable-prompts.ts';
import type { Gain } from './held-out-gain.ts';
import { Lab, type LabOptions } from './lab.ts';
import { type Loaded, loadProblem } from './load-problem.ts';
import { callsForMeasurement, type Measured, measure } from './measure.ts';
import { repeatedLook, unvalidatedObjective } from './optimization-warnings.ts';
import { probe } from './probe.ts';
import { promptDiff } from './prompt-diff.ts';
import { reportTrials } from './report-trials.ts';
import { callsForRound, search } from './search.ts';
import { bestTrial } from './try-candidate.ts';

export type OptimizeOptions = GoalOptions & Omit<LabOptions, 'reserve'>;

export interface Optimization extends Pick<Journal, 'goal' | 'caps' | 'rounds'> {
  /** The run of the current prompts, which stands for the whole optimisation. */
  run: string;
  /** `rejected`: the best candidate broke a constraint on a held-out case. */
  outcome: 'gain' | 'no-gain' | 'rejected' | 'stopped';
  /** The gate's, where there is a diff. */
  verdict: ReleaseVerdict;
  criterion: string;
  splits: Loaded['splits'];
  ending: Ending | null;
  stop: Halt['stop'] | null;
  /** The run of the candidate that won the selection, if any beat the current prompts. */
  best: string | null;
  heldOut: (Gain & { look: number }) | null;
  gate: Report | null;
  /** Only with a gain. `file` holds `text`, for `git apply` in `root`. */
  diff: { text: string; file: string; root: string } | null;
  warnings: Reason[];
  spent: Spent;
}

const VERDICTS = { gain: 'pass', 'no-gain': 'pass', rejected: 'block', stopped: 'inconclusive' } as const;

/** Searches for better prompts, and measures the best once on cases that it never saw. It edits none of them. */
export async function optimize(workspace: Workspace, options: OptimizeOptions): Promise<Optimization> {
  const stored = await chooseJournal(workspace, options);
  const { journal } = stored;
  const loaded = await loadProblem(workspace, journal.goal);
  const { problem, heldOut, splits } = loaded;
  await refuseUnkeepableBudget(workspace, journal, loaded);
  const unvalidated = await unvalidatedObjective(workspace, problem);
  for (const { message } of unvalidated) options.onNotice(message);

  const lab = new Lab(workspace, problem, stored, { ...options, reserve: callsForMeasurement(heldOut) });
  await lab.open();
  const searched = journal.measurement?.ending ?? (await probeAndSearch(lab));
  const ending = searched instanceof Halt ? null : searched;
  const best = bestTrial(lab);
  const measured = ending && best !== lab.original ? await measure(lab, best, heldOut, ending) : undefined;

  const halt = searched instanceof Halt ? searched : measured?.halt;
  const outcome = outcomeOf(measured, halt);
  const look = journal.measurement?.look ?? 0;
  return {
    run: journal.original,
    outcome,
    verdict: outcome === 'gain' && measured ? measured.gate.verdict : VERDICTS[outcome],
    goal: journal.goal,
    caps: journal.caps,
    criterion: problem.objective.planned.name,
    splits,
    rounds: journal.rounds,
    ending,
    stop: halt?.stop ?? null,
    best: best === lab.original ? null : best.id,
    heldOut: measured?.gain ? { ...measured.gain, look } : null,
    gate: measured?.gate ?? null,
    diff: outcome === 'gain' ? await saveDiff(lab, promptDiff(problem.prompts, best.texts)) : null,
    warnings: [...unvalidated, ...repeatedLook(look, journal.goal.suite), ...loaded.warnings],
    spent: lab.budget.spent,
  };
}

async function probeAndSearch(lab: Lab): Promise<Ending | Halt> {
  try {
    await probe(lab);
    return await search(lab);
  } catch (error) {
    if (error instanceof Halt) return error;
    if (lab.workspace.signal.aborted) return new Halt('interrupted');
    throw error;
  } finally {
    await lab.unlessErased((store) => reportTrials(lab, store));
  }
}

function outcomeOf(measured: Measured | undefined, halt: Halt | undefined): Optimization['outcome'] {
  if (!measured) return halt ? 'stopped' : 'no-gain';
  const { gain, broken, checked } = measured;
  if (broken) return 'rejected';
  if (!gain) return 'stopped';
  if (gain.lower <= 0) return halt ? 'stopped' : 'no-gain';
  return checked ? 'gain' : 'stopped';
}

async function refuseUnkeepableBudget(
  { models, project }: Workspace,
  { goal, caps, original }: Journal,
  { problem, heldOut }: Loaded,
): Promise<void> {
  const [round, measurement] = [callsForRound(problem, true), callsForMeasurement(heldOut)];
  if (!original && (caps.maxCalls ?? Infinity) < round + measurement) {
    throw new UsageError(
      `Trying one candidate takes ${count(round, 'call')} and measuring it ${measurement}, above the budget of ${caps.maxCalls}.`,
      { remedy: `Give --max-calls well over ${round + measurement}, or use fewer cases with --split-size.` },
    );
  }
  const tokens = { inputTokens: 1, cachedTokens: 0, outputTokens: 1 };
  if (caps.maxCost !== undefined && (await models.priceOf(goal.writer, tokens)) === null) {
    throw new UsageError(`A cost cap cannot be kept, because no price is known for model "${goal.writer}".`, {
      place: project.configFile,
      remedy: 'Give the model a `price`, or use --max-calls.',
    });
  }
}

/** In the store's folder, which git ignores, so that the working tree stays as it was. */
async function saveDiff(
  { workspace: { project }, journal }: Lab,
  text: string,
): Promise<Optimization['diff']> {
  const file = join(makeStoreFolder(project.directory), 'optimize', `${journal.original}.diff`);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
  return { text, file, root: await diffRoot(project) };
}
