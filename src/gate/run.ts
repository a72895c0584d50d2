import { CaseIndex } from '../runs/case-index.ts';
import { execute } from '../runs/execute.ts';
import { startRun } from '../runs/start-run.ts';
import { withWorkspace } from '../runs/workspace.ts';
import { conclude, type Evaluation } from './conclude.ts';
import { nextWork } from './decision/decide.ts';
import { gateInputFor } from './gate-input-for.ts';
import type { EvaluationOptions } from './options.ts';
import { prepare } from './prepare.ts';
import { enterSignatures, runReasons, signaturesOf } from './signoff.ts';

export interface RunOptions extends EvaluationOptions {
  /** Samples for each case. */
  repeat?: number;
  /** Grade this stored run's replies under today's criteria, instead of calling the target. */
  regrade?: string;
}

/** Runs and grades. Critical criteria, floors and budgets apply to what it saw; it takes no extra samples. */
export function run(options: RunOptions = {}): Promise<Evaluation> {
  return withWorkspace(options, async (workspace) => {
    const prepared = await prepare(workspace, 'run', options);
    const reasons = await runReasons(workspace, prepared);
    const execution = await startRun(workspace, prepared, options);
    await enterSignatures(workspace, prepared, execution.ledger);
    const input = await gateInputFor(workspace, execution.run, execution.ledger, {
      mode: 'run',
      comparison: 'none',
    });
    const cases = new CaseIndex(execution).keepOnlyUntilGraded(prepared.repeats);
    const stop = await execute(workspace, execution, () => nextWork(input), cases);
    return execution.persist(() =>
      conclude(workspace, execution.run, input, {
        stop,
        reasons,
        by: prepared.by,
        signatures: signaturesOf(prepared.suites),
      }),
    );
  });
}
