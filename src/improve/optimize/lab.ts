import { type LedgerSuite, Mark } from '../../core/ledger.ts';
import type { Journal } from '../../core/optimization.ts';
import type { Work } from '../../core/result.ts';
import type { Run } from '../../core/run.ts';
import { today } from '../../core/time.ts';
import type { GateInput } from '../../gate/decision/gate-input.ts';
import type { LocalStop } from '../../runs/allowance.ts';
import type { Contender } from '../../runs/contender.ts';
import { type Execution, execute } from '../../runs/execute.ts';
import { refuseErased } from '../../runs/refuse-erased.ts';
import { type Setup, startRun } from '../../runs/start-run.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readContent } from '../../store/contents.ts';
import { inIngestion } from '../../store/in-ingestion.ts';
import { createJournal, type StoredJournal, saveJournal } from '../../store/optimizations.ts';
import { findRun, updateRun } from '../../store/runs.ts';
import type { Store } from '../../store/store.ts';
import { addSpent, Budget, Halt } from './budget.ts';
import { lazyContenders } from './lazy-contenders.ts';
import type { Problem, Spot } from './load-problem.ts';
import { narrowed, type Trial, workFor } from './trial.ts';

export interface LabOptions {
  /** Calls that are kept back for the measurement. */
  reserve: number;
  concurrency?: number;
  /** Receives a line as each round ends. It holds no patient text. */
  onNotice(notice: string): void;
}

const NOTHING_AT_RISK = { calls: 0, cost: 0 };
/** This many calls in a row without an answer are an outage, and no fault of a prompt. */
export const OUTAGE = 3;

export function newJournal(goal: Journal['goal'], caps: Journal['caps']): Journal {
  const overhead = { calls: 0, tokens: 0, cost: 0, unpriced: false };
  return {
    version: 1,
    goal,
    caps,
    original: '',
    probes: [],
    rounds: [],
    overhead,
    atRisk: NOTHING_AT_RISK,
    dearest: 0,
  };
}

/** Runs trials through the one executor, under one budget, and keeps the journal from which they resume. */
export class Lab {
  readonly workspace: Workspace;
  readonly problem: Problem;
  readonly journal: Journal;
  readonly budget: Budget;
  readonly options: LabOptions;
  readonly contender: (texts: Trial['texts']) => Contender;
  readonly #trials = new Map<string, Trial>();
  #stored: StoredJournal;

  constructor(workspace: Workspace, problem: Problem, stored: StoredJournal, options: LabOptions) {
    this.workspace = workspace;
    this.problem = problem;
    this.journal = stored.journal;
    this.budget = new Budget(stored.journal, options.reserve);
    this.options = options;
    this.contender = lazyContenders(workspace, problem.variants);
    this.#stored = stored;
  }

  /** Records the run of the current prompts, or picks every stored trial up again. */
  async open(): Promise<void> {
    const { journal, problem } = this;
    const { store } = this.workspace;
    const current = Object.fromEntries(problem.prompts.map(({ name, text }) => [name, text]));
    if (!journal.original) {
      journal.original = (await this.begin(current, 'The current prompts.')).id;
      this.#stored = await createJournal(store, journal);
      return;
    }
    await this.begin(current, '', await findRun(store, journal.original));
    for (const step of [...journal.probes, ...journal.rounds]) {
      if (!('run' in step)) continue;
      const run = await findRun(store, step.run);
      const texts = { ...current };
      for (const [name, { hash }] of Object.entries(run.plan.candidate.prompts))
        if (Object.hasOwn(texts, name)) texts[name] = await readContent(store, hash);
      await this.begin(texts, '', run);
    }
    // A killed process could not record its last calls, and they may have been paid for.
    journal.overhead = addSpent(journal.overhead, { ...journal.atRisk, tokens: 0, unpriced: false });
    await this.save();
  }

  get trials(): Trial[] {
    return [...this.#trials.values()];
  }

  get original(): Trial {
    return this.trial(this.journal.original);
  }

  trial(id: string): Trial {
    const trial = this.#trials.get(id);
    if (!trial) throw new Error(`Run ${id} is no trial of this optimisation.`);
    return trial;
  }

  async begin(texts: Trial['texts'], note: string, resumed?: Run): Promise<Trial> {
    const execution = await this.start(
      { suites: this.problem.suites, candidate: this.contender(texts), resumed },
      note,
    );
    const trial = { id: execution.run.id, texts, execution };
    this.#trials.set(trial.id, trial);
    return trial;
  }

  async start(setup: Omit<Setup, 'kind' | 'selection' | 'repeats'>, note: string): Promise<Execution> {
    const { goal, caps } = this.journal;
    const execution = await startRun(
      this.workspace,
      { ...setup, kind: 'optimize', selection: { suites: [goal.suite, ...goal.keep] }, repeats: 1 },
      { note, concurrency: this.options.concurrency, maxCost: caps.maxCost },
    );
    this.budget.runs.push(execution.run);
    return execution;
  }

  /** `atRisk` is what the next step may spend before it can be recorded. */
  save(atRisk = NOTHING_AT_RISK): Promise<void> {
    this.journal.atRisk = atRisk;
    return saveJournal(this.workspace.store, this.#stored);
  }

  /**
   * An erasure is refused only while a run is under way, so one may come between any two steps. The cases are in
   * memory, and nothing may send or store them again after that.
   */
  unlessErased(write: (store: Store) => Promise<void>, suites = this.problem.suites): Promise<void> {
    return inIngestion(this.workspace.store, async (store) => {
      await refuseErased(store, suites);
      await write(store);
    });
  }

  /** Takes whatever this sample of these cases still lacks. */
  take(trial: Trial, spots: Spot[], sample = 0): Promise<void> {
    const work = workFor(trial, spots, sample);
    return work.length > 0 ? this.perform(narrowed(trial, work), work) : Promise.resolve();
  }

  /** Does all of the work, or throws a `Halt`. */
  async perform(execution: Execution, work: Work[]): Promise<void> {
    const { budget, journal } = this;
    const { spent } = execution.run.progress;
    for (let done = 0; done < work.length; ) {
      const batch = work.slice(done, done + budget.admit(execution.run, work.length - done));
      const inFlight = Math.min(batch.length, execution.concurrency);
      const callsLeft = Math.max(0, budget.callsLeft);
      await this.save({ calls: Math.min(inFlight, callsLeft), cost: budget.costOf(inFlight) });

      const { id, progress } = execution.run;
      await this.unlessErased(
        (store) => updateRun(store, id, 'running', progress),
        [...this.problem.suites, ...execution.suites],
      );

      const before = spent.cost;
      const maxCost = journal.caps.maxCost === undefined ? undefined : before + budget.costLeft;
      const caps = { maxCalls: spent.calls + callsLeft, maxCost };
      const rounds = [batch];
      const stop = await execute(this.workspace, { ...execution, caps }, () => rounds.pop() ?? []);
      journal.dearest = Math.max(journal.dearest, (spent.cost - before) / batch.length);
      await this.save();
      if (stop) throw new Halt(stop as LocalStop);
      done += batch.length;
    }
    if (work.length >= OUTAGE && allErred(execution.ledger, work)) throw new Halt('errors');
  }

  gateInput(run: string, suites: LedgerSuite[], rules: Pick<GateInput, 'mode' | 'comparison'>): GateInput {
    return {
      ...rules,
      run,
      suites,
      resume: `countersign optimize --resume ${this.journal.original}`,
      today: today(),
      repeats: 1,
      candidateRecorded: false,
      approvals: this.problem.approvals,
      standing: [],
    };
  }
}

function allErred(ledger: LedgerSuite[], work: Work[]): boolean {
  return work.every(({ suite, caseId, side, sample }) => {
    const entry = ledger.find(({ name }) => name === suite)?.cases.find(({ id }) => id === caseId);
    return entry?.[side][sample]?.marks.includes(Mark.error);
  });
}
