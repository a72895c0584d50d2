import { type Command, Option } from 'commander';
import { RUN_KINDS, type RunKind } from '../../core/run.ts';
import { wholeNumber } from '../flags.ts';
import { perform, refuseInCi } from '../perform.ts';
import { presentCase } from '../present/case.ts';
import { withPermittedText } from '../present/evaluation.ts';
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
    .description('the newest runs')
    .option('--target <name>', 'only this target’s')
    .addOption(new Option('--kind <kind>', 'only those of this command').choices(RUN_KINDS))
    .option('--limit <n>', 'how many', wholeNumber(1, 100_000), 20)
    .action(async (flags: { target?: string; kind?: RunKind; limit: number }) => {
      const { listStoredRuns } = await import('../../runs/history/read-history.ts');
      return perform(list, (invocation) => listStoredRuns({ ...flags, ...invocation }), presentRunList);
    });

  const show = runs
    .command('show')
    .description('a run’s report and what took part in it, or one case whole')
    .argument('[run]', 'a run’s id or name', 'latest')
    .option('--case <id>', 'this case, with every reply and verdict')
    .option('--suite <name>', 'the case’s suite, where several have its id')
    .option('--judge-prompt', 'with --case, also the exact prompt of each judge')
    .action(
      async (
        run: string,
        { case: id, suite, judgePrompt = false }: { case?: string; suite?: string; judgePrompt?: boolean },
      ) => {
        const { withWorkspace } = await import('../../runs/workspace.ts');
        if (id !== undefined) {
          const { caseDetail } = await import('../../gate/case-detail.ts');
          return perform(
            show,
            (invocation) => {
              refuseInCi(invocation, 'Use the web app');
              return withWorkspace(invocation, (workspace) => caseDetail(workspace, { run, id, suite }));
            },
            (detail) => presentCase(detail, { judgePrompt }),
          );
        }
        const { showRun } = await import('../../runs/history/read-history.ts');
        const { correctedRates } = await import('../../review/corrected/corrected-rates.ts');
        return perform(
          show,
          (invocation) =>
            withWorkspace(invocation, async ({ store }) => {
              const shown = withPermittedText(await showRun(store, run), invocation);
              return { ...shown, corrected: await correctedRates(store, shown.run, shown.report) };
            }),
          presentRun,
        );
      },
    );

  const diff = runs
    .command('diff')
    .description('what changed between two runs: prompts, rubrics, settings and cases')
    .argument('<from>', 'the earlier run')
    .argument('[to]', 'the later run', 'latest')
    .action(async (from: string, to: string) => {
      const { diffRuns } = await import('../../runs/history/diff-runs.ts');
      return perform(diff, (invocation) => diffRuns(from, to, invocation), presentDiff);
    });

  const restore = runs
    .command('restore')
    .description('write a run’s prompts back to their files')
    .argument('<run>', 'a run’s id or name')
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
    .argument('<run>', 'a run’s id or name')
    .action(async (run: string) => {
      const { cancelRun } = await import('../../runs/distributed/cancel-run.ts');
      return perform(
        cancel,
        (invocation) => cancelRun(run, invocation),
        ({ cancelled }) => `Run ${cancelled} is cancelled. What has finished is kept for --resume.`,
      );
    });

  const prune = runs
    .command('prune')
    .description('delete runs, with their cached answers and the cases and images that only they use')
    .argument('[runs...]', 'these runs')
    .option('--keep <n>', 'all but the newest n', wholeNumber(0, 1e9))
    .option('--older-than <days>', 'those older than this', wholeNumber(0, 100_000))
    .option('--dry-run', 'only list them')
    .action(async (named: string[], flags: { keep?: number; olderThan?: number; dryRun?: true }) => {
      const { pruneRuns } = await import('../../runs/history/prune-runs.ts');
      return perform(
        prune,
        (invocation) => pruneRuns({ ...flags, ...invocation, runs: named }),
        presentPruned,
      );
    });
}
