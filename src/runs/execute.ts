import { setMaxListeners } from 'node:events';
import type { LedgerSuite } from '../core/ledger.ts';
import { repeatedly } from '../core/repeatedly.ts';
import type { Round, Side, Work } from '../core/result.ts';
import { calledSides, type Run } from '../core/run.ts';
import { HEARTBEAT_MS, updateRun } from '../store/runs.ts';
import { Allowance, type Caps, type Stop } from './allowance.ts';
import { CaseIndex } from './case-index.ts';
import { type Hire, localCrew } from './crew.ts';
import type { Responder } from './responder.ts';
import { runPool } from './run-pool.ts';
import { closeScorecards, openScorecards } from './scorecard/write.ts';
import type { Suite } from './suite.ts';
import type { Workspace } from './workspace.ts';

export interface Execution {
  run: Run;
  suites: Suite[];
  /** In the same order as `suites`. Each result enters it as it is stored. */
  ledger: LedgerSuite[];
  responders: Partial<Record<Side, Responder>>;
  /** In place of `responders`, for a distributed run. */
  workers?: Hire;
  /** A distributed run repeats `step` until the database is back. */
  persist<Value>(step: () => Promise<Value>): Promise<Value>;
  concurrency: number;
  cache: boolean;
  caps: Caps;
}

/** Performs round after round of work until `nextWork` asks for none, or something stops the run. */
export async function execute(
  workspace: Workspace,
  execution: Execution,
  nextWork: () => Round,
  cases = new CaseIndex(execution),
): Promise<Stop | undefined> {
  const { store, onProgress } = workspace;
  const { run, ledger } = execution;
  const { progress } = run;
  const fatal = new AbortController();
  const halted = new AbortController();
  const signal = AbortSignal.any([workspace.signal, fatal.signal, halted.signal]);
  setMaxListeners(0, signal);
  const allowance = new Allowance(execution.caps, progress.spent);
  const fail = (error: unknown) => fatal.abort(error);
  const hire = execution.workers ?? localCrew(store, execution);
  const crew = await hire({ run, ledger, signal, fail, stop: (reason) => halted.abort(reason) });

  const report = () => onProgress(progress, run.id);
  const save = (status: Run['status']) => crew.write(() => updateRun(store, run.id, status, progress));
  const heartbeat = repeatedly(HEARTBEAT_MS, () => {
    report();
    return save('running').catch(fail);
  });

  let stop: Stop | undefined;
  let hasFinished = false;
  try {
    await save('running');
    await crew.write(() => openScorecards(store, run, ledger));
    for (let round = nextWork(); round.length > 0; round = nextWork()) {
      progress.total = progress.done + round.length;
      report();
      stop = await runPool<Work, Stop>({
        items: calledSides(run.plan).length > 1 ? shuffled(round) : round,
        get concurrency() {
          return crew.concurrency;
        },
        admit: (work) =>
          signal.aborted
            ? 'interrupted'
            : allowance.admit(!cases.locate(work).entry[work.side][work.sample]?.digest),
        async perform(work) {
          try {
            await crew.perform(work, cases.locate(work));
            cases.finish(work);
            progress.done++;
            report();
          } catch (error) {
            if (!signal.aborted) fail(error);
          }
          allowance.finish();
        },
      });
      if (signal.aborted) stop = halted.signal.reason ?? 'interrupted';
      if (stop) break;
    }
    hasFinished = !stop;
  } finally {
    await heartbeat.stop();
    await crew.dismiss(hasFinished);
  }
  if (fatal.signal.aborted) throw fatal.signal.reason;
  await crew.write(() => closeScorecards(store, run, ledger));
  await save(stop ? 'stopped' : 'finished');
  return stop;
}

/** For a run with two sides, so that a provider's bad minute falls on both alike. */
function shuffled(round: Round): Work[] {
  return Array.from(round, (work) => ({ work, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ work }) => work);
}
