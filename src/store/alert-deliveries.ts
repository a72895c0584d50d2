import { randomUUID } from 'node:crypto';
import type { Alert } from '../core/alert.ts';
import { alertOf } from './alerts.ts';
import { putRows } from './put-rows.ts';
import { countOf, encode, inTransaction, type Store } from './store.ts';

const MOST_IN_A_MESSAGE = 5000;

export interface AlertMessage {
  /** The same on every retry, so that a receiver can drop a repeat. */
  id: string;
  /** The oldest first. */
  alerts: Alert[];
}

export interface ChannelState {
  /** When its latest messages were sent. */
  sentAt: string[];
  /** Nothing is sent before this time. */
  pausedUntil?: string;
  /** Why the last try failed. */
  problem?: string;
}

export async function addDeliveries({ db }: Store, alert: Alert, channels: string[]): Promise<void> {
  if (channels.length === 0) return;
  await db
    .insertInto('alert_deliveries')
    .values(channels.map((channel) => ({ channel, alert: alert.id, conversation: alert.conversation })))
    .execute();
}

/** The message that was begun and not delivered, or else a new one of the alerts that are waiting. */
export function nextMessage(store: Store, channel: string): Promise<AlertMessage | undefined> {
  return inTransaction(store, async ({ db }) => {
    const waiting = db.selectFrom('alert_deliveries').where('channel', '=', channel);
    const begun = await waiting
      .select('message')
      .where('message', 'is not', null)
      .limit(1)
      .executeTakeFirst();
    const id = begun?.message ?? `msg_${randomUUID().replaceAll('-', '')}`;
    if (!begun) {
      await db
        .updateTable('alert_deliveries')
        .set({ message: id })
        .where('channel', '=', channel)
        .where('message', 'is', null)
        .where('alert', 'in', waiting.select('alert').limit(MOST_IN_A_MESSAGE))
        .execute();
    }
    const rows = await waiting
      .innerJoin('alerts', 'alerts.id', 'alert_deliveries.alert')
      .selectAll('alerts')
      .where('message', '=', id)
      .orderBy('raised_at')
      .orderBy('id')
      .execute();
    return rows.length > 0 ? { id, alerts: rows.map(alertOf) } : undefined;
  });
}

export async function deleteMessage({ db }: Store, channel: string, message: string): Promise<void> {
  await db
    .deleteFrom('alert_deliveries')
    .where('channel', '=', channel)
    .where('message', '=', message)
    .execute();
}

export function countUndelivered({ db }: Store, channel: string): Promise<number> {
  return countOf(db.selectFrom('alert_deliveries').where('channel', '=', channel));
}

/** The channels that have not yet taken these alerts. For one page of ids. */
export function readUndelivered(
  { db }: Store,
  alerts: string[],
): Promise<{ alert: string; channel: string }[]> {
  return db
    .selectFrom('alert_deliveries')
    .select(['alert', 'channel'])
    .where('alert', 'in', ['', ...alerts])
    .orderBy('channel')
    .execute();
}

export async function readChannelState({ db }: Store, channel: string): Promise<ChannelState> {
  const row = await db
    .selectFrom('alert_channels')
    .select('body')
    .where('channel', '=', channel)
    .executeTakeFirst();
  return row ? JSON.parse(row.body) : { sentAt: [] };
}

export function saveChannelState(store: Store, channel: string, state: ChannelState): Promise<void> {
  return putRows(store, 'alert_channels', 'channel', [{ channel, body: encode(state) }]);
}
