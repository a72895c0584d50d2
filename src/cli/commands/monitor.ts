import type { Command } from 'commander';
import { ExitCode } from '../exit-code.ts';
import { inWorkspace } from '../in-workspace.ts';
import { perform } from '../perform.ts';
import { presentMonitorStatus, presentTestAlert } from '../present/monitor.ts';

export function addMonitor(program: Command): void {
  const monitor = program.command('monitor').description('grade conversations from production, and alert');

  const status = monitor
    .command('status', { isDefault: true })
    .description('show what is graded, spent, watched for drift and waiting')
    .action(async () => {
      const { monitorStatus } = await import('../../monitor/online/monitor-status.ts');
      return perform(status, inWorkspace(monitorStatus), presentMonitorStatus);
    });

  const work = monitor
    .command('work')
    .description('work off the backlog once, without a server')
    .action(() =>
      perform(
        work,
        inWorkspace(async (workspace) => {
          const { workBacklog } = await import('../../monitor/online/work-backlog.ts');
          const after = await workBacklog(workspace);
          if (after.backlog.some(({ due, retrying }) => due + retrying > 0))
            process.exitCode = ExitCode.inconclusive;
          return after;
        }),
        presentMonitorStatus,
      ),
    );

  const test = monitor
    .command('test-alert')
    .description('send a test alert to every channel')
    .action(() =>
      perform(
        test,
        inWorkspace(async (workspace) => {
          const { sendTestAlert } = await import('../../monitor/alerts/send-test-alert.ts');
          const channels = await sendTestAlert(workspace);
          if (channels.some(({ problem }) => problem)) process.exitCode = ExitCode.inconclusive;
          return { channels };
        }),
        presentTestAlert,
      ),
    );
}
