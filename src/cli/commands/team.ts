import type { Command } from 'commander';
import { count } from '../../core/words.ts';
import type { PulledEdit } from '../../team/pull-edits.ts';
import { ExitCode } from '../exit-code.ts';
import { runArgument } from '../flags.ts';
import { commaList } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { oneLine, printable } from '../terminal.ts';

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
        ({ edits }) => presentPull(edits),
      );
    });
}

function presentPull(edits: PulledEdit[]): string {
  if (edits.length === 0) return 'These files have everything from the server.';
  const lines = edits.flatMap(({ id, status, path, what, by, at, diff, problem }) => [
    oneLine(`${id}  ${status.padEnd(7)}  ${path}: ${what} (${by}, ${at.slice(0, 10)})`),
    ...(diff && (problem || status === 'waiting') ? [printable(diff)] : []),
    ...(problem
      ? [
          oneLine(
            `  ${problem} To turn it down, or once it is made by hand: \`countersign pull --skip ${id}\`.`,
          ),
        ]
      : []),
  ]);
  const hasWritten = edits.some(({ status }) => status === 'applied' || status === 'skipped');
  return [
    ...lines,
    ...(hasWritten ? ['', 'Read the changes with `git diff`, and commit them with the lock.'] : []),
  ].join('\n');
}
