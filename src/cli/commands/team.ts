import type { Command } from 'commander';
import { count } from '../../core/words.ts';
import { ExitCode } from '../exit-code.ts';
import { runArgument } from '../flags.ts';
import { commaList } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentPull } from '../present/team.ts';

export function addPush(program: Command): void {
  const command = program
    .command('push')
    .description('send a run, patient text included, to the team’s server')
    .addArgument(runArgument())
    .action(async (reference: string) => {
      const { pushRun } = await import('../../team/push-run.ts');
      return perform(
        command,
        (invocation) => pushRun(reference, invocation),
        ({ run, results, url }) =>
          `${results === null ? `The server has run ${run} already` : `Sent run ${run} with ${count(results, 'result')}`}: ${url}`,
      );
    });
}

export function addPull(program: Command): void {
  const command = program
    .command('pull')
    .description('bring signatures, wording and cases from the team’s server into these files')
    .option('--dry-run', 'show what waits, and write nothing')
    .option('--skip <a,b>', 'turn down the edits with these ids', commaList)
    .action(async (flags: { dryRun?: true; skip?: string[] }) => {
      const { pullEdits } = await import('../../team/pull-edits.ts');
      return perform(
        command,
        async (invocation) => {
          const pulled = await pullEdits({ ...invocation, ...flags });
          if (pulled.edits.some(({ problem }) => problem)) process.exitCode = ExitCode.usage;
          return pulled;
        },
        presentPull,
      );
    });
}
