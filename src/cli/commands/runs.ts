import { type Command, Option } from 'commander';
import { RUN_KINDS, type RunKind } from '../../core/run.ts';
import { limitOption, RUN, refuseWithout, runArgument } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { wholeNumber } from '../parse-values.ts';
import { perform, refuseInCi } from '../perform.ts';
import { presentCase } from '../present/case.ts';
import { withPermittedFailures } from '../present/evaluation.ts';
import {
  presentDiff,
  presentPruned,
  presentRestored,
  presentRun,
  presentRunList,
} from '../present/history.ts';

export function addRuns(program: Command): void {
  const runs = program
    .command('runs')
    .description('list, show, diff and prune stored runs, and restore their prompts');

  const list = runs
    .command('list', { isDefault: true })
    .description('list the newest runs')
    .option('--target <name>', 'only those of this target')
    .addOption(new Option('--kind <kind>', 'only those of this command').choices(RUN_KINDS))
    .addOption(limitOption())
    .action(async (flags: { target?: string; kind?: RunKind; limit: number }) => {
      const { listStoredRuns } = await import('../../runs/history/read-history.ts');
      return perform(
        list,
        (invocation) => listStoredRuns({ ...flags, ...invocation }),
        (listed) => presentRunList(listed, flags),
      );
    });

  const show = runs
    .command('show')
    .description('show a run’s report and what took part in it, or one case whole')
    .addArgument(runArgument())
    .option('--case <id>', 'this case, with every reply and verdict')
    .option('--suite <name>', 'the case’s suite, where several have its id')
    .option('--judge-prompt', 'with --case, also the exact prompt of each judge')
    .action(
      async (
        run: string,
        { case: id, suite, judgePrompt = false }: { case?: string; suite?: string; judgePrompt?: boolean },
      ) => {
        refuseWithout(show, '--case', ['--suite', '--judge-prompt']);
        if (id !== undefined) {
          const { caseDetail } = await import('../../gate/case-detail.ts');
          return perform(
            show,
            inWorkspace((workspace, invocation) => {
              refuseInCi(invocation, 'Use the web app');
              return caseDetail(workspace, { run, id, suite });
            }),
            (detail) => presentCase(detail, { judgePrompt }),
          );
        }
        const { showRun } = await import('../../runs/history/read-history.ts');
        const { correctedRates } = await import('../../review/corrected/corrected-rates.ts');
        return perform(
          show,
          inWorkspace(async ({ store }, invocation) => {
            const shown = withPermittedFailures(await showRun(store, run), invocation);
            return { ...shown, corrected: await correctedRates(store, shown.run, shown.report) };
          }),
          presentRun,
        );
      },
    );

  const diff = runs
    .command('diff')
    .description('show what changed between two runs: prompts, rubrics, settings and cases')
    .argument('<from>', 'the earlier run')
    .argument('[to]', 'the later run', 'latest')
    .action(async (from: string, to: string) => {
      const { diffRuns } = await import('../../runs/history/diff-runs.ts');
      return perform(diff, (invocation) => diffRuns(from, to, invocation), presentDiff);
    });

  const restore = runs
    .command('restore')
    .description('write a run’s prompts back to their files')
    .argument('<run>', RUN)
    .option('--prompt <name>', 'only this prompt')
    .option('--force', 'replace uncommitted work too, after keeping a copy')
    .action(async (run: string, flags: { prompt?: string; force?: true }) => {
      const { restorePrompts } = await import('../../runs/history/restore-prompts.ts');
      return perform(
        restore,
        (invocation) => restorePrompts(run, { ...flags, ...invocation }),
        presentRestored,
      );
    });

  const cancel = runs
    .command('cancel')
    .description('stop a distributed run, keeping what has finished')
    .argument('<run>', RUN)
    .action(async (run: string) => {
      const { cancelRun } = await import('../../runs/distributed/cancel-run.ts');
      return perform(
        cancel,
        (invocation) => cancelRun(run, invocation),
        (done) => `Run ${done.run} is cancelled. What has finished is kept for --resume.`,
      );
    });

  const prune = runs
    .command('prune')
    .description('delete runs, with their cached answers and the cases and images that only they use')
    .argument('[runs...]', 'these runs')
    .option('--keep-newest <n>', 'all but the newest n', wholeNumber(0, 1e9))
    .option('--older-than <days>', 'those older than this', wholeNumber(0, 100_000))
    .option('--dry-run', 'list them, and delete nothing')
    .action(async (named: string[], flags: { keepNewest?: number; olderThan?: number; dryRun?: true }) => {
      const { pruneRuns } = await import('../../gate/prune-runs.ts');
      return perform(
        prune,
        (invocation) => pruneRuns({ ...flags, ...invocation, runs: named }),
        presentPruned,
      );
    });
}
