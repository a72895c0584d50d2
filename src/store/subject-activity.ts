import { sql } from 'kysely';
import type { CriterionKey } from '../core/label.ts';
import type { Store } from './store.ts';
import { countOf } from './store.ts';

/** A patient's conversations since a time, and how many of them have one of the tags or failed one of the criteria. */
export async function countActivity(
  { db }: Store,
  {
    subject,
    since,
    tags,
    failed,
  }: { subject: string; since: string; tags: string[]; failed: CriterionKey[] },
): Promise<{ conversations: number; matching: number }> {
  const theirs = db
    .selectFrom('conversations')

    .where('subject', '=', subject)
    .where('started_at', '>', since);
  const matching = theirs.where(({ or, exists, selectFrom }) => {
    const tagged = selectFrom('conversation_tags')
      .select(sql`1`.as('found'))
      .whereRef('conversation', '=', 'id');
    const flagged = selectFrom('online_verdicts')
      .select(sql`1`.as('found'))
      .whereRef('conversation', '=', 'id')
      .where('outcome', '=', 'fail');
    return or([
      ...tags.map((tag) => exists(tagged.where('tag', '=', tag))),
      ...failed.map((criterion) => exists(flagged.where('criterion', '=', criterion))),
    ]);
  });
  return { conversations: await countOf(theirs), matching: await countOf(matching) };
}
