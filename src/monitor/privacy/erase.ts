import { randomBytes } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { addCounts, countsText, type ErasureCounts, NOTHING_ERASED } from '../../core/erasure.ts';
import { NotFoundError } from '../../core/errors.ts';
import { bytesHash } from '../../core/hash.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { appendAudit } from '../../store/audit.ts';
import { acceptedFrom } from '../../store/draft-cases.ts';
import { outlivingCases } from '../../store/edits.ts';
import { deleteLinked } from '../../store/erasure/delete-linked.ts';
import { erasedAmong, rememberErased } from '../../store/erasure/erased-ids.ts';
import { caseSubjects, conversationsOfSubject } from '../../store/erasure/find-erasable.ts';
import { removeRemains } from '../../store/erasure/rewrite-files.ts';
import { apartFromIngestion } from '../../store/in-ingestion.ts';
import { awaitedRuns } from '../../store/loose-runs.ts';
import type { Store } from '../../store/store.ts';
import { type ErasedCase, eraseFromRuns } from './erase-from-runs.ts';
import { openPseudonyms, type Pseudonym } from './pseudonyms.ts';

/** A `patient` is named by the application's own id. */
export interface ErasureRequest {
  kind: 'patient' | 'pseudonym' | 'conversation';
  id: string;
}

export interface Erasure {
  erased: ErasureCounts;
  /** They came from case files, which still hold them. */
  cases: ErasedCase[];
}

/** Erases all of these or, if one is unknown, none. One that was erased before counts as known. */
export async function erase(
  { project, store: outer }: Pick<Workspace, 'project' | 'store'>,
  requests: ErasureRequest[],
): Promise<Erasure> {
  const pseudonym = await openPseudonyms(project.directory, outer);
  const total: Erasure = { erased: NOTHING_ERASED, cases: [] };
  await apartFromIngestion(outer, async (store) => {
    for (const [place, { kind, id: given }] of requests.entries()) {
      const id = kind === 'patient' ? pseudonym('subject', given) : given;
      const files = await outlivingCases(store, kind === 'conversation' ? kind : 'subject', id);
      const found = await (kind === 'conversation'
        ? eraseConversation(store, id)
        : erasePatient(store, id, pseudonym));
      const erased = { ...found.erased, cases: found.erased.cases + files.length };
      if (!countsText(erased) && (await erasedAmong(store, [id])).size === 0)
        throw unknown(kind, requests.length > 1 ? `id number ${place + 1}` : 'this id');
      await rememberErased(store, [id]);
      await record(store, kind === 'conversation' ? kind : 'patient', id, erased);
      total.erased = addCounts(total.erased, erased);
      total.cases.push(...found.cases, ...files.map(caseIn));
    }
  });
  await removeRemains(outer, project.config.privacy);
  return total;
}

async function eraseConversation(store: Store, id: string): Promise<Erasure> {
  const cases = await acceptedFrom(store, [id]);
  const { counts, ids } = await deleteLinked(store, { conversation: [id] });
  if (countsText(counts)) await rememberErased(store, ids);
  return { erased: counts, cases };
}

async function erasePatient(store: Store, id: string, pseudonym: Pseudonym): Promise<Erasure> {
  const own = (await caseSubjects(store)).filter((given) => pseudonym('subject', given) === id);
  const subject = [id, ...own];
  const { record, cases } = await eraseFromRuns(store, subject);
  const conversation = await conversationsOfSubject(store, id);
  cases.push(...(await acceptedFrom(store, conversation)));
  const span = await awaitedRuns(store, { subject: id });
  const { counts, ids } = await deleteLinked(store, { conversation, span, subject, record });
  await rememberErased(store, ids);
  return { erased: counts, cases };
}

/** An accepted case's file is named after it, and by default its folder after its suite. */
const caseIn = (file: string): ErasedCase => ({
  suite: basename(dirname(file)),
  id: basename(file, '.yaml'),
});

/** Whoever knows the id can show that this entry is about it, and nobody else can tell. */
function record(store: Store, what: string, id: string, counts: ErasureCounts): Promise<void> {
  const salt = randomBytes(16).toString('hex');
  const about = { what, ...counts, salt, hash: bytesHash(salt + id) };
  return appendAudit(store, [{ action: 'erasure', by: store.user, about }]);
}

/** The id is not repeated, since the message may reach a log. */
function unknown(kind: ErasureRequest['kind'], which: string): NotFoundError {
  return new NotFoundError(
    `The store holds no ${kind === 'conversation' ? kind : 'patient'} with ${which}, so nothing was erased.`,
    {
      remedy:
        kind === 'patient'
          ? 'Give it as the application sends it, under the same COUNTERSIGN_PSEUDONYM_KEY as the server. For a pseudonym, add --pseudonym.'
          : 'Copy it from the conversation’s page.',
    },
  );
}
