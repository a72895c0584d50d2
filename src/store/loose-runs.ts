import type { Span } from '../core/span.ts';
import { now } from '../core/time.ts';
import { putRows } from './put-rows.ts';
import { batches, encode, type Store } from './store.ts';

export function saveRunTraces(store: Store, traces: Map<string, string>): Promise<void> {
  return putRows(
    store,
    'trace_runs',
    'run',
    [...traces].map(([run, trace]) => ({ run, trace })),
  );
}

export async function tracesOfRuns({ db }: Store, runs: string[]): Promise<Map<string, string>> {
  const traces = new Map<string, string>();
  for (const batch of batches(runs)) {
    const rows = await db.selectFrom('trace_runs').selectAll().where('run', 'in', batch).execute();
    for (const { run, trace } of rows) traces.set(run, trace);
  }
  return traces;
}

export async function saveLooseRuns({ db }: Store, loose: { anchor: string; span: Span }[]): Promise<void> {
  const rows = loose.map(({ anchor, span }) => ({
    anchor,
    subject: span.subject ?? null,
    received_at: now(),
    body: encode(span),
  }));
  for (const batch of batches(rows)) await db.insertInto('loose_runs').values(batch).execute();
}

/** Removes and returns what was waiting for these runs. */
export async function takeLooseRuns({ db }: Store, anchors: string[]): Promise<Span[]> {
  const spans: Span[] = [];
  for (const batch of batches(anchors)) {
    const rows = await db.selectFrom('loose_runs').select('body').where('anchor', 'in', batch).execute();
    if (rows.length > 0) await db.deleteFrom('loose_runs').where('anchor', 'in', batch).execute();
    for (const { body } of rows) spans.push(JSON.parse(body));
  }
  return spans;
}

/** The runs for which something of this patient's, or from before a time, is still waiting. */
export async function awaitedRuns(
  { db }: Store,
  by: { subject: string } | { before: string },
): Promise<string[]> {
  const all = db.selectFrom('loose_runs').select('anchor').distinct();
  const query =
    'subject' in by ? all.where('subject', '=', by.subject) : all.where('received_at', '<', by.before);
  return (await query.execute()).map(({ anchor }) => anchor);
}

/** The ids of the loose runs that wait for these runs, or in turn for one of those. */
export async function looseRunsUnder({ db }: Store, anchors: string[]): Promise<string[]> {
  const found = new Set<string>();
  for (let level = anchors; level.length > 0; ) {
    const known = found.size;
    for (const batch of batches(level)) {
      const rows = await db.selectFrom('loose_runs').select('body').where('anchor', 'in', batch).execute();
      for (const { body } of rows) found.add(JSON.parse(body).id);
    }
    level = [...found].slice(known);
  }
  return [...found];
}
