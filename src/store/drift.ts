import { addRows, putRows } from './put-rows.ts';
import { encode, type Store } from './store.ts';

export interface DriftState {
  /** The conversations that set its reference rate, and the failures among them. */
  reference: { conversations: number; failures: number };
  /** The live conversations that it has counted, and the first and last days on which they started. */
  seen: number;
  days?: [first: string, last: string];
  sum: number;
}

const FRESH: DriftState = { reference: { conversations: 0, failures: 0 }, seen: 0, sum: 0 };

export async function readDriftState({ db }: Store, series: string): Promise<DriftState> {
  const row = await db
    .selectFrom('drift_series')
    .select('body')
    .where('series', '=', series)
    .executeTakeFirst();
  return row ? JSON.parse(row.body) : FRESH;
}

/**
 * Within a transaction: enters a conversation in some series, and locks them for the update. The answer leaves out
 * each series that has already counted this conversation or this `unit`.
 */
export async function beginObservations(
  store: Store,
  all: string[],
  { unit, conversation }: { unit: string; conversation: string },
): Promise<Map<string, DriftState>> {
  const { db } = store;
  // In one order, so that two transactions never wait for each other.
  const locked = [...new Set(all)].sort();
  if (locked.length === 0) return new Map();
  await db
    .insertInto('drift_series')
    .values(locked.map((series) => ({ series, body: encode(FRESH) })))
    .onConflict((conflict) =>
      conflict.column('series').doUpdateSet(({ ref }) => ({ series: ref('excluded.series') })),
    )
    .execute();
  const observed = db.selectFrom('drift_observations as seen').select('seen.series');
  const rows = await db
    .selectFrom('drift_series')
    .selectAll()
    .where('series', 'in', locked)
    .where(({ and, not, exists, ref }) => {
      const own = observed.where('seen.series', '=', ref('drift_series.series'));
      return and([
        not(exists(own.where('unit', '=', unit))),
        not(exists(own.where('conversation', '=', conversation))),
      ]);
    })
    .execute();
  await addRows(
    store,
    'drift_observations',
    rows.map(({ series }) => ({ series, unit, conversation })),
  );
  return new Map(rows.map(({ series, body }) => [series, JSON.parse(body)]));
}

export function saveDriftStates(store: Store, states: Map<string, DriftState>): Promise<void> {
  const rows = Array.from(states, ([series, state]) => ({ series, body: encode(state) }));
  return putRows(store, 'drift_series', 'series', rows);
}
