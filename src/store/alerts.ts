import type { Alert, AlertCause } from '../core/alert.ts';
import { now } from '../core/time.ts';
import type { AlertTables } from './schema/alerts.ts';
import { countOf, encode, type Store } from './store.ts';

/** False if an alert with this id is already stored. */
export async function insertAlert({ db }: Store, alert: Alert, subject?: string): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('alerts')
    .values({
      id: alert.id,
      kind: alert.cause.kind,
      cause: encode(alert.cause),
      conversation: alert.conversation,
      subject,
      source: alert.source,
      historic: alert.historic ? 1 : 0,
      raised_at: alert.raisedAt,
    })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirst();
  return Number(numInsertedOrUpdatedRows) > 0;
}

export interface AlertFilter {
  state?: 'open' | 'acknowledged';
  kind?: AlertCause['kind'];
  conversation?: string;
  subject?: string;
}

/** The newest first. */
export async function listAlerts(
  { db }: Store,
  { state, offset = 0, limit = 50, ...equal }: AlertFilter & { offset?: number; limit?: number } = {},
): Promise<{ total: number; items: Alert[] }> {
  let query = db.selectFrom('alerts');
  if (state) query = query.where('acknowledged_at', state === 'open' ? 'is' : 'is not', null);
  for (const column of ['kind', 'conversation', 'subject'] as const) {
    const value = equal[column];
    if (value !== undefined) query = query.where(column, '=', value);
  }
  const total = await countOf(query);
  const rows = await query
    .selectAll()
    .orderBy('raised_at', 'desc')
    .orderBy('id')
    .limit(limit)
    .offset(offset)
    .execute();
  return { total, items: rows.map(alertOf) };
}

/** The first acknowledgement stands. Undefined if there is no such alert. */
export async function acknowledgeAlert({ db }: Store, id: string, by: string): Promise<Alert | undefined> {
  await db
    .updateTable('alerts')
    .set({ acknowledged_at: now(), acknowledged_by: by })
    .where('id', '=', id)
    .where('acknowledged_at', 'is', null)
    .execute();
  const row = await db.selectFrom('alerts').selectAll().where('id', '=', id).executeTakeFirst();
  return row && alertOf(row);
}

export function alertOf(row: AlertTables['alerts']): Alert {
  const { acknowledged_at: at, acknowledged_by: by } = row;
  return {
    id: row.id,
    cause: JSON.parse(row.cause),
    conversation: row.conversation ?? undefined,
    source: row.source ?? undefined,
    historic: row.historic === 1,
    raisedAt: row.raised_at,
    acknowledged: at !== null && by !== null ? { by, at } : undefined,
  };
}
