import type { AuditHead, TrailState } from '../../core/audit.ts';
import { UsageError } from '../../core/errors.ts';
import { type WorkspaceOptions, withWorkspace } from '../../runs/workspace.ts';
import type { EvidenceRecord } from '../record/record.ts';
import { examineRecord } from '../record/verify/examine-record.ts';
import { readRecord } from '../record/verify/read-record.ts';
import { checkTrail } from './check-trail.ts';

/** `record` is the file of a release record, whose head the trail must still hold. */
export async function verifyTrail(
  options: WorkspaceOptions & { record?: string },
): Promise<TrailState & { held?: AuditHead }> {
  const held = options.record === undefined ? undefined : await headIn(options.record);
  return withWorkspace(options, async ({ store }) => ({ ...(await checkTrail(store, { held })), held }));
}

async function headIn(file: string): Promise<AuditHead> {
  const found = await readRecord(file);
  if ((await examineRecord(found)).alterations.length === 0)
    return (found.record as unknown as EvidenceRecord).trail.head;
  throw new UsageError('This record was altered, so the head that it holds shows nothing.', {
    place: file,
    remedy: 'See what changed with `countersign verify`.',
  });
}
