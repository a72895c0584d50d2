import { MINUTE, timeAfter, today } from '../../core/time.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { hasOverdueJob } from '../../store/backlog.ts';
import { raiseAlert } from './raise-alert.ts';

const MOST_MINUTES = 10;

/** A slow judge or a flood gives no error, only a queue. A server that began at `startedAt` has time to catch up. */
export async function checkDelay(workspace: Workspace, startedAt: string): Promise<void> {
  const limit = timeAfter(-MOST_MINUTES * MINUTE);
  if (startedAt > limit) return;
  if (await hasOverdueJob(workspace.store, ['critical-checks', 'critical-judges', 'urgent-tags'], limit))
    await raiseAlert(workspace, { cause: { kind: 'delay', minutes: MOST_MINUTES }, key: [today()] });
}
