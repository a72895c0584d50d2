import { NotFoundError, UsageError } from '../../core/errors.ts';
import { now } from '../../core/time.ts';
import { editLock } from '../../runs/edit-project.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { appendAudit } from '../../store/audit.ts';
import { inTransaction } from '../../store/store.ts';
import { type AcceptedFinding, openFindings } from './open-findings.ts';

/** Records in the lock that a finding was reviewed and may stay. That lapses when one of its criteria is edited. */
export async function acceptFinding(
  workspace: Workspace,
  { id, reason, by = workspace.store.user }: { id: string; reason: string; by?: string },
): Promise<AcceptedFinding> {
  if (!reason.trim())
    throw new UsageError('The reason is empty.', { remedy: 'Say why the finding may stay.' });
  const { findings, accepted: earlier } = await openFindings(workspace);
  const already = earlier.find((each) => each.id === id);
  if (already) return already;
  const finding = findings.find((each) => each.id === id);
  if (!finding) {
    throw new NotFoundError(`There is no open finding "${id}".`, {
      remedy: 'Run `countersign lint` for the ids. Editing a criterion changes those of its findings.',
    });
  }
  if (finding.kind === 'no-case') {
    throw new UsageError('A criterion that matches no case cannot be accepted, since `run` refuses it.', {
      place: finding.criteria[0]?.place,
      remedy: finding.remedy,
    });
  }
  const accepted = { by, at: now(), reason: reason.trim() };
  const criteria = finding.criteria.map(({ key }) => key);
  await inTransaction(workspace.store, async (store) => {
    await appendAudit(store, [
      { action: 'accepted-finding', by, about: { finding: id, criteria: criteria.join(', ') } },
    ]);
    await editLock(
      { ...workspace, store },
      {
        acceptedFindings: [{ finding: id, criteria, ...accepted }],
      },
    );
  });
  return { ...finding, accepted };
}
