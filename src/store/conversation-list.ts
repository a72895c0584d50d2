import { type SqlBool, sql } from 'kysely';
import { LOW_SCORE } from '../core/production.ts';
import { likePattern } from './search.ts';
import type { Store } from './store.ts';
import { countOf } from './store.ts';

const MOST_LISTED_IDS = 2000;

/** Reading conversations in order beats looking up thousands of random ids. */
const UNINDEXED_ID = sql<string>`(id || '')`;

export interface ConversationQuery {
  source?: string;
  subject?: string;
  /** Text that a message holds, in any letter case. */
  search?: string;
  version?: string;
  tag?: string;
  /** Those to which this criterion, or else any, gave this outcome. With a criterion it is by default `fail`. */
  outcome?: 'fail' | 'error';
  criterion?: string;
  feedback?: 'any' | 'low';
  offset: number;
  limit: number;
}

/** One page of ids, the newest first. */
export async function listConversations(
  store: Store,
  { search, offset, limit, ...filter }: ConversationQuery,
): Promise<{ total: number; ids: string[] }> {
  const matching = filtered(store, filter);
  const found =
    search === undefined ? undefined : await searchTexts(store, search, filter.subject !== undefined);
  const isOnlySearch = Object.values(filter).every((value) => value === undefined);
  const total = await (found?.common && isOnlySearch
    ? countOf(found.common)
    : countOf(found ? matching.where(found.forCount) : matching));
  const page = await (found ? matching.where(found.forPage) : matching)
    .select('id')
    .orderBy('started_at', 'desc')
    .orderBy('id')
    .limit(limit)
    .offset(offset)
    .execute();
  return { total, ids: page.map(({ id }) => id) };
}

function filtered({ db }: Store, filter: Omit<ConversationQuery, 'offset' | 'limit'>) {
  const { tag, criterion, outcome = criterion && 'fail', feedback } = filter;
  let query = db.selectFrom('conversations');
  for (const column of ['source', 'subject', 'version'] as const) {
    const value = filter[column];
    if (value !== undefined) query = query.where(column, '=', value);
  }
  if (feedback === 'any') query = query.where('feedback', '>', 0);
  if (feedback === 'low') query = query.where('feedback_score', '<', LOW_SCORE);
  if (tag !== undefined)
    query = query.where(
      UNINDEXED_ID,
      'in',
      db.selectFrom('conversation_tags').select('conversation').where('tag', '=', tag),
    );
  if (!outcome) return query;
  // A literal, or the partial index of flags is not used.
  const given = db
    .selectFrom('online_verdicts')
    .select('conversation')
    .where('outcome', '=', sql.lit(outcome));
  return query.where(UNINDEXED_ID, 'in', criterion ? given.where('criterion', '=', criterion) : given);
}

/** A rare text is found by its ids. A common one is tested row by row, which soon fills a page, and so is any text `amongFew`. */
async function searchTexts({ db }: Store, text: string, amongFew: boolean) {
  const holding = db
    .selectFrom('conversation_texts')
    .where(sql<SqlBool>`body like ${likePattern(text)} escape '!'`);
  const all = holding.select('conversation');
  const rowByRow = sql<SqlBool>`exists ${all.where(sql<SqlBool>`conversation = conversations.id`)}`;
  if (amongFew) return { forCount: rowByRow, forPage: rowByRow };
  const ids = await all.limit(MOST_LISTED_IDS).execute();
  if (ids.length < MOST_LISTED_IDS) {
    const listed = sql.join(['', ...ids.map(({ conversation }) => conversation)]);
    const filter = sql<SqlBool>`id in (${listed})`;
    return { forCount: filter, forPage: filter };
  }
  return { common: holding, forCount: sql<SqlBool>`${UNINDEXED_ID} in ${all}`, forPage: rowByRow };
}
