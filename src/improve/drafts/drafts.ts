import type { DraftCase, DraftOrigin, DraftStatus } from '../../core/draft-case.ts';
import { NotFoundError, UsageError } from '../../core/errors.ts';
import { contentHash } from '../../core/hash.ts';
import type { JsonObject } from '../../core/json.ts';
import { named } from '../../core/named.ts';
import { now } from '../../core/time.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { appendAudit } from '../../store/audit.ts';
import {
  type DraftFilter,
  draftsById,
  insertDraft,
  replaceDraft,
  selectDrafts,
} from '../../store/draft-cases.ts';
import { inTransaction, type Store } from '../../store/store.ts';
import { whileStored } from '../../store/while-stored.ts';
import { caseOf, ownFields, withText } from './draft-text.ts';

/** A draft as a person saw it. */
export type Seen = Pick<DraftCase, 'id' | 'digest'>;

export interface NewDraft {
  suite: string;
  origin: DraftOrigin;
  /** The id, the origin's segments and, for a conversation, `mustPass` are added. An expert's critique goes under `critique`. */
  fields: JsonObject;
}

/** Not stored yet. */
export function newDraft({ suite, origin, fields: given }: NewDraft, by: string): DraftCase {
  const fields = ownFields(given, origin);
  const id = `${origin.kind}-${contentHash('draft-id/1', [suite, origin, fields]).slice(0, 10)}`;
  const createdAt = now();
  return withText({ id, suite, origin, fields, status: 'pending', createdAt, createdBy: by });
}

/** Adding the same one again returns the first, whatever has become of it. */
export async function addDraft(
  { project, store }: Pick<Workspace, 'project' | 'store'>,
  proposed: NewDraft,
  by = store.user,
): Promise<DraftCase> {
  named(project.config.suites, proposed.suite, 'suite');
  const draft = newDraft(proposed, by);
  const { id, origin } = draft;
  await caseOf(draft);
  if (origin.kind === 'generated') await insertDraft(store, draft);
  else if (
    (await whileStored(store, origin.conversation, (held) => insertDraft(held, draft))) === undefined
  ) {
    throw new NotFoundError('The store does not hold this conversation.', {
      remedy: 'It may have been erased.',
    });
  }
  return findDraft(store, id);
}

export async function listDrafts(
  store: Store,
  filter: DraftFilter = {},
  page?: { offset: number; limit: number },
): Promise<DraftCase[]> {
  return (await selectDrafts(store, filter, page)).map(withText);
}

export async function findDraft(store: Store, id: string): Promise<DraftCase> {
  const draft = (await draftsById(store, [id])).get(id);
  if (draft) return withText(draft);
  throw new NotFoundError(`There is no draft "${id}".`, {
    remedy: 'List them with `countersign drafts`. One made from a conversation is erased with it.',
  });
}

/** Replaces its fields. A rejected draft becomes pending again. */
export async function editDraft(
  store: Store,
  seen: Seen,
  fields: JsonObject,
  by = store.user,
): Promise<DraftCase> {
  const draft = await asSeen(store, seen);
  return change(store, draft, { fields: (await withFields(draft, fields)).fields, status: 'pending' }, by);
}

/** The draft as an edit would leave it. Refuses fields that are no case. */
export async function withFields(draft: DraftCase, fields: JsonObject): Promise<DraftCase> {
  const edited = withText({ ...draft, fields: ownFields(fields, draft.origin) });
  await caseOf(edited);
  return edited;
}

/** The draft, provided that it still reads as it did and is not in its suite yet. */
export async function asSeen(store: Store, { id, digest }: Seen): Promise<DraftCase> {
  const draft = await findDraft(store, id);
  if (draft.status === 'accepted') {
    throw new UsageError(`Draft ${id} has been accepted by ${draft.changedBy}.`, {
      remedy: 'Edit or delete its file instead.',
    });
  }
  if (draft.digest !== digest) throw changedMeanwhile(id);
  return draft;
}

const CHANGES = { pending: 'edited', accepted: 'accepted', rejected: 'rejected' };

/** Changes a draft and records it in the trail, unless someone else got there first. */
export function change(
  outer: Store,
  draft: DraftCase,
  changes: { status: DraftStatus; fields?: JsonObject; reason?: string },
  by: string,
  facts: Record<string, string> = {},
): Promise<DraftCase> {
  return inTransaction(outer, async (store) => {
    const after = { ...draft, ...changes, reason: changes.reason?.trim() || undefined, changedBy: by };
    if (!(await replaceDraft(store, draft, after))) throw changedMeanwhile(draft.id);
    const about = { change: CHANGES[changes.status], case: draft.id, suite: draft.suite, ...facts };
    await appendAudit(store, [{ action: 'draft', by, about }]);
    return findDraft(store, draft.id);
  });
}

function changedMeanwhile(id: string): UsageError {
  return new UsageError(`Draft ${id} has changed since you saw it.`, { remedy: 'Read it again first.' });
}
