import type { Edit } from '../project/schema/edit.ts';
import type { Store } from './store.ts';

export async function saveEdit({ db }: Store, edit: Edit, conversation?: string): Promise<void> {
  // Not through `encode`: an edit must come back letter for letter, and it is meant for git in any case.
  const row = {
    id: edit.id,
    conversation,
    body: JSON.stringify(edit),
    created_at: edit.at,
    created_by: edit.by,
  };
  await db.insertInto('edits').values(row).execute();
}

/** Changes whenever an edit is added, even if another has been erased. Undefined where there are none. */
export async function editsStamp({ db }: Store): Promise<string | undefined> {
  const { edits, latest } = await db
    .selectFrom('edits')
    .select(({ fn }) => [fn.countAll().as('edits'), fn.max('created_at').as('latest')])
    .executeTakeFirstOrThrow();
  return latest ? `${edits} ${latest}` : undefined;
}

/** The oldest first. */
export async function* editsBesides({ db }: Store, known: ReadonlySet<string>): AsyncGenerator<Edit> {
  for (const { id } of await db
    .selectFrom('edits')
    .select('id')
    .orderBy('created_at')
    .orderBy('id')
    .execute()) {
    if (known.has(id)) continue;
    const row = await db.selectFrom('edits').select('body').where('id', '=', id).executeTakeFirst();
    if (row) yield JSON.parse(row.body);
  }
}

/** Before conversations expire. A case that was approved for git outlives them, and erasure must still find it. */
export async function noteSubjectsOfEdits({ db }: Store, conversations: string[]): Promise<void> {
  await db
    .updateTable('edits')
    .set(({ selectFrom }) => ({
      subject: selectFrom('conversations')
        .select('subject')
        .whereRef('conversations.id', '=', 'edits.conversation'),
    }))
    .where('conversation', 'in', conversations)
    // A thread may go on after it has expired, and then name no patient.
    .where('subject', 'is', null)
    .execute();
}

/** The files of the accepted cases that outlived this conversation, or this patient's. */
export async function outlivingCases(
  { db }: Store,
  by: 'conversation' | 'subject',
  id: string,
): Promise<string[]> {
  const rows = await db
    .selectFrom('edits')
    .select('body')
    .where(by, '=', id)
    .where(({ or, eb, not, exists, selectFrom }) => {
      const stored = selectFrom('conversations')
        .select('id')
        .whereRef('conversations.id', '=', 'edits.conversation');
      return or([eb('subject', 'is not', null), not(exists(stored))]);
    })
    .execute();
  return rows.map(({ body }) => JSON.parse(body).path);
}
