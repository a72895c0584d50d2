import type { LedgerCase, LedgerSuite } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { calledSides, type Run } from '../../core/run.ts';
import { withoutSecrets } from '../../project/without-secrets.ts';
import {
  deleteScorecards,
  readScorecardPart,
  type ScorecardPart,
  saveScorecardPart,
} from '../../store/scorecards.ts';
import { batches, type Store } from '../../store/store.ts';
import { packColumns } from './coded.ts';
import { measuresOf, valuesOf } from './measures.ts';
import { BETWEEN_IDENTITIES, marksOf, type Roster, rosterOf } from './parts.ts';

const CASES_AT_ONCE = 2000;

/** Records the planned cases, and drops the packed results that a resumed run is about to outdate. */
export async function openScorecards(store: Store, { id }: Run, ledger: LedgerSuite[]): Promise<void> {
  await deleteScorecards(store, id);
  for (const { name, cases } of ledger) {
    await saveScorecardPart(store, id, name, 'ids', identities(cases, 'id'));
    await saveScorecardPart(store, id, name, 'hashes', identities(cases, 'hash'));
    await saveRoster(store, id, name, rosterOf(cases));
  }
}

function* identities(cases: LedgerCase[], key: 'id' | 'hash'): Generator<Buffer> {
  let lead = '';
  for (const batch of batches(cases, CASES_AT_ONCE)) {
    yield Buffer.from(lead + batch.map((testCase) => testCase[key]).join(BETWEEN_IDENTITIES));
    lead = BETWEEN_IDENTITIES;
  }
}

function* packedMeasures(cases: LedgerCase[], side: Side, repeats: number): Generator<Buffer> {
  for (const batch of batches(cases, CASES_AT_ONCE))
    yield Buffer.from(measuresOf(batch, side, repeats).buffer);
}

export function saveRoster(store: Store, run: string, suite: string, roster: Roster): Promise<void> {
  return savePart(store, run, suite, 'roster', withoutSecrets(packColumns(roster)));
}

/** Packs the results once no more will come. */
export async function closeScorecards(store: Store, { id, plan }: Run, ledger: LedgerSuite[]): Promise<void> {
  for (const { name, cases, criteria } of ledger) {
    for (const side of calledSides(plan)) {
      await saveScorecardPart(store, id, name, `${side}-measures`, packedMeasures(cases, side, plan.repeats));
      for (const [position, { measures }] of criteria.entries()) {
        const values = measures && valuesOf(cases, side, plan.repeats, position);
        if (values)
          await saveScorecardPart(store, id, name, `${side}-values-${position}`, [
            Buffer.from(values.buffer),
          ]);
      }
    }
    // Last, since a reader takes it for the sign that the rest is there.
    await savePart(store, id, name, 'marks', packColumns(marksOf(cases)));
  }
}

/** Takes what the checks measured out of some rows. */
export async function blankValues(
  store: Store,
  { id, plan }: Run,
  suite: string,
  rows: number[],
): Promise<void> {
  const criteria = plan.suites.find(({ name }) => name === suite)?.criteria ?? [];
  for (const side of calledSides(plan)) {
    for (const position of criteria.keys()) {
      const part = `${side}-values-${position}` as const;
      const bytes = await readScorecardPart(store, id, suite, part);
      if (!bytes) continue;
      const values = new Float64Array(bytes.buffer);
      for (const row of rows) values.fill(Number.NaN, row * plan.repeats, (row + 1) * plan.repeats);
      await saveScorecardPart(store, id, suite, part, [Buffer.from(values.buffer)]);
    }
  }
}

function savePart(
  store: Store,
  run: string,
  suite: string,
  part: ScorecardPart,
  text: string,
): Promise<void> {
  return saveScorecardPart(store, run, suite, part, [Buffer.from(text)]);
}
