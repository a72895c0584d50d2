import { IS_UNASSEMBLED } from '../spans.ts';
import type { Store } from '../store.ts';

/** With those in which nothing has been said yet, and those that the patient shares with another. */
export async function conversationsOfSubject({ db }: Store, subject: string): Promise<string[]> {
  const rows = await db
    .selectFrom('conversations')
    .select('id')
    .where('subject', '=', subject)
    .union(db.selectFrom('traces').select('conversation as id').where('subject', '=', subject))
    .execute();
  return rows.map(({ id }) => id);
}

/** The subjects that test cases name, which are as their files had them. An item outlives its run. */
export async function caseSubjects({ db }: Store): Promise<string[]> {
  const rows = await db
    .selectFrom('case_records')
    .select('subject')
    .where('subject', 'is not', null)
    .union(db.selectFrom('items').select('subject').where('conversation', 'is', null))
    .execute();
  return rows.flatMap(({ subject }) => subject ?? []);
}

/** Up to `most` conversations of which nothing has arrived since a time, with those that never held a message. */
export async function conversationsBefore(
  { db }: Store,
  time: string,
  most: number,
  among?: string[],
): Promise<string[]> {
  const recent = db
    .selectFrom('traces as recent')
    .select('recent.id')
    .where('recent.received_at', '>=', time);
  const spoken = await db
    .selectFrom('conversations')
    .select('id')
    .where('changed_at', '<', time)
    .$call((query) => (among ? query.where('id', 'in', among) : query))
    .where(({ not, exists, ref }) =>
      not(exists(recent.where('recent.conversation', '=', ref('conversations.id')))),
    )
    .limit(most)
    .execute();
  if (spoken.length > 0) return spoken.map(({ id }) => id);

  const silent = await db
    .selectFrom('traces')
    .select('conversation')
    .where(IS_UNASSEMBLED)
    .where('received_at', '<', time)
    .$call((query) => (among ? query.where('conversation', 'in', among) : query))
    .where(({ not, exists, ref }) =>
      not(exists(recent.where('recent.conversation', '=', ref('traces.conversation')))),
    )
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('conversations').select('id').whereRef('conversations.id', '=', 'traces.conversation'),
        ),
      ),
    )
    .limit(most)
    .execute();
  return [...new Set(silent.map(({ conversation }) => conversation))];
}
