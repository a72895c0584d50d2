import { putRows } from './put-rows.ts';
import { inTransaction, type Store } from './store.ts';
import type { Tables } from './tables.ts';

export type ScorecardPart = Tables['scorecards']['part'];

/** SQLite copies a value twice to write it, and the process keeps that room. */
const PIECE_BYTES = 2 ** 19;

/** Stores `stretches` as one run of bytes, which need never be in memory whole. */
export function saveScorecardPart(
  store: Store,
  run: string,
  suite: string,
  part: ScorecardPart,
  stretches: Iterable<Buffer>,
): Promise<void> {
  const key = { run, suite, part };
  return inTransaction(store, async (transaction) => {
    let piece = 0;
    for (const stretch of stretches) {
      for (let start = 0; start === 0 || start < stretch.length; start += PIECE_BYTES) {
        const row = { ...key, piece: piece++, body: stretch.subarray(start, start + PIECE_BYTES) };
        await putRows(transaction, 'scorecards', ['run', 'suite', 'part', 'piece'], [row]);
      }
    }
    await transaction.db
      .deleteFrom('scorecards')
      .where(({ and }) => and(key))
      .where('piece', '>=', piece)
      .execute();
  });
}

export async function readScorecardPart(
  { db }: Store,
  run: string,
  suite: string,
  part: ScorecardPart,
): Promise<Uint8Array | undefined> {
  const rows = await db
    .selectFrom('scorecards')
    .select('body')
    .where(({ and }) => and({ run, suite, part }))
    .orderBy('piece')
    .execute();
  // libsql gives an ArrayBuffer.
  const pieces = rows.map(({ body }) => new Uint8Array(body));
  // A copy, so that it starts its own buffer.
  return pieces.length > 1 ? new Uint8Array(Buffer.concat(pieces)) : pieces[0];
}

export async function deleteScorecards({ db }: Store, run: string): Promise<void> {
  await db.deleteFrom('scorecards').where('run', '=', run).execute();
}
