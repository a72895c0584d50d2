import { sql } from 'kysely';
import { type AuditEntry, type AuditEvent, type AuditHead, auditHash } from '../core/audit.ts';
import type { AuditAction } from '../core/audit-actions.ts';
import { isObject } from '../core/json.ts';
import { parseJson } from '../core/parse-json.ts';
import { now } from '../core/time.ts';
import { batches, encode, inTransaction, type Store } from './store.ts';
import type { Tables } from './tables.ts';

const AUDIT_LOCK = 0x61756469;
const PAGE = 2000;

/** Adds to the trail. Within `inTransaction`, the entries stand or fall with the change that they record. */
export function appendAudit(store: Store, events: AuditEvent[]): Promise<void> {
  return inTransaction(store, async (transaction) => {
    const { db, dialect } = transaction;
    if (dialect === 'postgres') await sql`select pg_advisory_xact_lock(${AUDIT_LOCK})`.execute(db);
    let { number, hash } = await auditHead(transaction);
    const at = now();
    const rows = events.map(({ action, ...event }) => {
      // What is hashed must be what is read back, and a text column holds no NUL or lone surrogate.
      const by = event.by.replace(/[\0\p{Cs}]/gu, '\ufffd');
      const about = encode(event.about);
      const previous = hash;
      hash = auditHash({ number: ++number, at, by, action, about: JSON.parse(about), previous });
      return { number, created_at: at, created_by: by, action, about, previous, hash };
    });
    for (const batch of batches(rows)) await db.insertInto('audit').values(batch).execute();
  });
}

/** How an entry names the conversations whose text left the store. */
export function aboutConversations(ids: string[]): AuditEvent['about'] {
  return ids.length > 0 ? { conversations: [...new Set(ids)].join(', ') } : {};
}

/** Records that the store's user took something out of it. */
export function auditExport(store: Store, what: string, about: AuditEvent['about']): Promise<void> {
  return appendAudit(store, [{ action: 'export', by: store.user, about: { what, ...about } }]);
}

export async function auditHead({ db }: Store): Promise<AuditHead> {
  const head = await db
    .selectFrom('audit')
    .select(['number', 'hash'])
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  return head ? { number: head.number, hash: head.hash } : { number: 0, hash: '' };
}

export interface AuditFilter {
  action?: AuditAction;
  by?: string;
  /** The first and last day, as YYYY-MM-DD in UTC. */
  since?: string;
  until?: string;
  /** Part of an id or name that the entry is about, in any letter case. */
  about?: string;
  /** Only entries with a higher number. */
  after?: number;
}

function filtered({ db, dialect }: Store, { action, by, since, until, about, after }: AuditFilter) {
  let query = db.selectFrom('audit');
  if (action) query = query.where('action', '=', action);
  if (by) query = query.where('created_by', '=', by);
  if (since) query = query.where('created_at', '>=', since);
  if (until) query = query.where('created_at', '<=', `${until}T23:59:59.999Z`);
  if (after !== undefined) query = query.where('number', '>', after);
  if (!about) return query;
  const pattern = `%${JSON.stringify(about).slice(1, -1).replace(/[!%_]/g, '!$&')}%`;
  // SQLite's `like` already ignores case, and `lower` would double the time of a scan.
  const like = sql.raw(dialect === 'postgres' ? 'ilike' : 'like');
  return query.where(sql<boolean>`about ${like} ${pattern} escape '!'`);
}

/** Oldest first, a page at a time. */
export async function* readAudit(store: Store, filter: AuditFilter = {}): AsyncGenerator<AuditEntry[]> {
  const page = (after?: number) =>
    filtered(store, { ...filter, after })
      .selectAll()
      .orderBy('number')
      .limit(PAGE)
      .execute();
  let rows = await page(filter.after);
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    yield rows.map(entryOf);
    rows = await page(last.number);
  }
}

/** Newest first. */
export async function listAudit(
  store: Store,
  { offset, limit, ...filter }: AuditFilter & { offset: number; limit: number },
): Promise<{ total: number; items: AuditEntry[] }> {
  const query = filtered(store, filter);
  // Numbers first, so that skipping and sorting read only an index.
  const numbers = query.select('number').orderBy('number', 'desc').offset(offset).limit(limit);
  const rows = await store.db
    .selectFrom('audit')
    .selectAll()
    .where('number', 'in', numbers)
    .orderBy('number', 'desc')
    .execute();
  const items = rows.map(entryOf);
  // Entries are numbered from 1, so the whole trail need not be counted.
  if (!Object.values(filter).some(Boolean)) return { total: (await auditHead(store)).number, items };
  const count = async (among: typeof query) =>
    Number((await among.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow()).total);
  // A search for text has no index, so counting goes on from where the page ended, and no entry is read twice.
  const last = rows[limit - 1];
  const older = last ? await count(query.where('number', '<', last.number)) : 0;
  const total = rows.length === 0 && offset > 0 ? await count(query) : offset + rows.length + older;
  return { total, items };
}

/** Everyone who has an entry. It steps through the index from name to name, where `distinct` would read all of it. */
export async function auditPeople({ db }: Store): Promise<string[]> {
  const rows = await db
    .withRecursive(
      'names(name)',
      () => sql<{ name: string }>`(
      select min(created_by) from audit
      union all
      select (select min(created_by) from audit where created_by > name) from names where name is not null
    )`,
    )
    .selectFrom('names')
    .select('name')
    .where('name', 'is not', null)
    .orderBy('name')
    .execute();
  return rows.map(({ name }) => name);
}

function entryOf({
  number,
  created_at,
  created_by,
  action,
  about,
  previous,
  hash,
}: Tables['audit']): AuditEntry {
  const parsed = parseJson(about);
  // A damaged entry must still be listed, and then fails its hash.
  const facts = isObject(parsed) ? (parsed as AuditEvent['about']) : { unreadable: about };
  return { number, at: created_at, by: created_by, action, about: facts, previous, hash };
}
