import { combineTags } from '../core/taxonomy.ts';
import { batches, countOf, type Database, encode, type Store } from './store.ts';

/** Tags by the digest of the part that they were found in. Null where the tagger gave no answer. */
export type Readings = Map<string, string[] | null>;

export async function readReadings({ db }: Store, conversation: string, pass: string): Promise<Readings> {
  const rows = await db
    .selectFrom('tag_readings')
    .select(['digest', 'tags'])
    .where('conversation', '=', conversation)
    .where('pass', '=', pass)
    .execute();
  return new Map(rows.map(({ digest, tags }) => [digest, tags === null ? null : JSON.parse(tags)]));
}

/** Within `whileStored`: adds readings, drops the `stale` ones, and works out the conversation's tags again. */
export async function saveReadings(
  { db, dialect }: Store,
  { conversation, pass }: { conversation: string; pass: string },
  added: Readings,
  stale: string[] = [],
): Promise<void> {
  // The other pass may be saving too, and each must see what the other found.
  if (dialect === 'postgres')
    await db
      .selectFrom('conversations')
      .select('id')
      .where('id', '=', conversation)
      .forNoKeyUpdate()
      .execute();
  for (const batch of batches([...stale, ...added.keys()])) {
    await db
      .deleteFrom('tag_readings')
      .where('conversation', '=', conversation)
      .where('pass', '=', pass)
      .where('digest', 'in', batch)
      .execute();
  }
  const rows = [...added].map(([digest, tags]) => ({
    conversation,
    pass,
    digest,
    tags: tags && encode(tags),
  }));
  for (const batch of batches(rows)) await db.insertInto('tag_readings').values(batch).execute();

  const all = await db
    .selectFrom('tag_readings')
    .select('tags')
    .where('conversation', '=', conversation)
    .execute();
  const found = combineTags(all.flatMap(({ tags }) => JSON.parse(tags ?? '[]')));
  await db.deleteFrom('conversation_tags').where('conversation', '=', conversation).execute();
  if (found.length === 0) return;
  await db
    .insertInto('conversation_tags')
    .values(found.map((tag) => ({ conversation, tag })))
    .execute();
}

/** The tags of those of the conversations that have any. */
export async function readTags({ db }: Store, conversations: string[]): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  for (const batch of batches(conversations)) {
    const rows = await db
      .selectFrom('conversation_tags')
      .selectAll()
      .where('conversation', 'in', batch)
      .orderBy('tag')
      .execute();
    for (const { conversation, tag } of rows)
      found.set(conversation, [...(found.get(conversation) ?? []), tag]);
  }
  return found;
}

const readings = (db: Database) => db.selectFrom('tag_readings').select('conversation');
const unanswered = (db: Database) => readings(db).where('tags', 'is', null);

/** The ids of the conversations that shares are of. One that was read only for urgent tags would inflate those. */
export const readWhole = (db: Database) =>
  readings(db)
    .where('pass', '=', 'routine')
    .where(({ not, exists, ref }) =>
      // With `not in`, PostgreSQL would read them all again for each row, once an outage has left many.
      not(
        exists(
          db
            .selectFrom('tag_readings as failed')
            .select('failed.conversation')
            .where('failed.tags', 'is', null)
            .where('failed.conversation', '=', ref('tag_readings.conversation')),
        ),
      ),
    );

/** The conversations that started since a time, and those with a part for which the tagger's last try gave no answer. */
export async function countUnanswered({ db }: Store, since: string) {
  const all = db.selectFrom('conversations').where('started_at', '>=', since);
  return { conversations: await countOf(all), errors: await countOf(all.where('id', 'in', unanswered(db))) };
}
