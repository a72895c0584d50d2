import { UsageError } from '../../core/errors.ts';
import type { MonitorStatus } from '../../core/monitor-status.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { workOff } from './keep-watch.ts';
import { monitorStatus } from './monitor-status.ts';
import { openWatch } from './open-watch.ts';

export async function workBacklog(workspace: Workspace): Promise<MonitorStatus> {
  const { monitors, tags } = workspace.project.config;
  if (Object.keys(monitors).length === 0 && !tags) {
    throw new UsageError('There is no monitor to grade with.', {
      remedy: 'Add one under `monitors` in the configuration.',
    });
  }
  await workOff(await openWatch(workspace));
  workspace.signal.throwIfAborted();
  return monitorStatus(workspace);
}
