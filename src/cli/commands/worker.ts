import type { Command } from 'commander';
import { count } from '../../core/words.ts';
import { addOperationFlags, operationOptionsOf } from '../operation-flags.ts';
import { wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { tuneForServing } from '../tune-engine.ts';

export function addWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('perform distributed runs, and grade, tag and alert, until stopped')
    .option(
      '--concurrency <n>',
      'samples of runs at once (default: as configured, else 16)',
      wholeNumber(1, 10_000),
    )
    .option('--name <name>', 'what runs call this worker (default: host and process id)')
    .action(async (flags: { concurrency?: number; name?: string }) => {
      const { runWorker } = await import('../../workers/run-worker.ts');
      const { FAULT } = await import('../../workers/worker.ts');
      const { openOperations } = await import('../../server/operations/open-operations.ts');
      tuneForServing();
      return perform(
        command,
        (invocation) =>
          runWorker({
            ...flags,
            ...invocation,
            async onOpen(workspace) {
              const { log, onFault } = await openOperations(
                workspace,
                operationOptionsOf(command, invocation.onNotice),
                workspace.signal,
              );
              log({ event: 'started' });
              return (notice) =>
                notice.startsWith(FAULT)
                  ? onFault(notice.slice(FAULT.length))
                  : log({ event: 'notice', notice });
            },
          }),
        ({ worker, samples }) => `Worker ${worker} has stopped, after ${count(samples, 'sample')}.`,
      );
    });
  addOperationFlags(command);
}
