import { setTimeout as sleep } from 'node:timers/promises';
import { addCounts, type ErasureCounts, NOTHING_ERASED } from '../../core/erasure.ts';
import { UsageError } from '../../core/errors.ts';
import { DAY, MINUTE, timeAfter } from '../../core/time.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { appendAudit } from '../../store/audit.ts';
import { noteSubjectsOfEdits } from '../../store/edits.ts';
import { deleteLinked } from '../../store/erasure/delete-linked.ts';
import { conversationsBefore } from '../../store/erasure/find-erasable.ts';
import { emptyLog, removeRemains } from '../../store/erasure/rewrite-files.ts';
import { apartFromIngestion } from '../../store/in-ingestion.ts';
import { awaitedRuns } from '../../store/loose-runs.ts';
import type { Store } from '../../store/store.ts';

const AT_ONCE = 100;
const SWEEP_MS = 60 * MINUTE;

type Place = Pick<Workspace, 'project' | 'store' | 'signal'>;

/** Applies the retention period once, and rewrites the store's files. */
export async function eraseExpired(workspace: Place): Promise<ErasureCounts> {
  const days = workspace.project.config.privacy.retentionDays;
  if (days === undefined) {
    throw new UsageError('No retention period is set, so nothing has expired.', {
      remedy: 'Set privacy.retentionDays in the configuration.',
    });
  }
  const erased = await deleteExpired(workspace, days);
  await removeRemains(workspace.store, workspace.project.config.privacy);
  return erased;
}

/** Applies it now and every hour, until the signal aborts. */
export async function keepRetention(
  workspace: Place,
  days: number,
  onFault: (error: unknown) => void,
): Promise<void> {
  const { store, signal } = workspace;
  while (!signal.aborted) {
    try {
      if ((await deleteExpired(workspace, days)) !== NOTHING_ERASED) await emptyLog(store);
    } catch (error) {
      if (!signal.aborted) onFault(error);
    }
    await sleep(SWEEP_MS, undefined, { signal, ref: false }).catch(() => {});
  }
}

async function deleteExpired({ store, signal }: Place, days: number): Promise<ErasureCounts> {
  const before = timeAfter(-days * DAY);
  if ((await awaitedRuns(store, { before })).length > 0)
    await apartFromIngestion(store, async (inside) =>
      deleteLinked(inside, { span: await awaitedRuns(inside, { before }) }),
    );
  for (let total = NOTHING_ERASED; ; ) {
    signal.throwIfAborted();
    // Sought first, so that ingestion does not wait for the search.
    const found = await conversationsBefore(store, before, AT_ONCE);
    if (found.length === 0) return total;
    const started = performance.now();
    const counts = await apartFromIngestion(store, (inside) => deleteBatch(inside, found, before, days));
    if (counts) total = addCounts(total, counts);
    // Leaves the store to ingestion for half of the time.
    await sleep(performance.now() - started);
  }
}

async function deleteBatch(
  store: Store,
  found: string[],
  before: string,
  days: number,
): Promise<ErasureCounts | undefined> {
  const conversation = await conversationsBefore(store, before, AT_ONCE, found);
  if (conversation.length === 0) return undefined;
  await noteSubjectsOfEdits(store, conversation);
  const { counts } = await deleteLinked(store, { conversation }, { isExpiry: true });
  await appendAudit(store, [
    { action: 'erasure', by: store.user, about: { what: 'expired', days, ...counts } },
  ]);
  return counts;
}
