import type { LedgerCase, LedgerSuite } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import type { PlannedSuite, Run } from '../../core/run.ts';
import { readScorecardPart } from '../../store/scorecards.ts';
import type { Store } from '../../store/store.ts';
import { restoreLedger } from '../build-ledger.ts';
import { valueAtRow } from './coded.ts';
import { measuresOf } from './measures.ts';
import { type Marks, type Roster, rosterOf } from './parts.ts';

/** One suite of a stored run. */
export interface Scorecard {
  roster: Roster;
  /** Row by row. Its samples may hold nothing but marks, its cases have no segments, and both share what is alike. */
  ledger: LedgerSuite;
  measures(side: Side): Promise<Float64Array>;
}

const NO_SEGMENTS = {};

/** It is empty in a run's first moments. */
export async function readRoster(store: Store, { id }: Run, suite: string): Promise<Roster> {
  return parsed(await readScorecardPart(store, id, suite, 'roster')) ?? rosterOf([]);
}

export function readRosters(store: Store, run: Run): Promise<Roster[]> {
  return Promise.all(run.plan.suites.map(({ name }) => readRoster(store, run, name)));
}

export async function readScorecards(store: Store, run: Run): Promise<Scorecard[]> {
  const { id, plan } = run;
  const suites = await Promise.all(
    plan.suites.map(async (suite) => ({
      suite,
      roster: await readRoster(store, run, suite.name),
      marks: parsed<Marks>(await readScorecardPart(store, id, suite.name, 'marks')),
    })),
  );
  const isPacked = suites.every(({ marks }) => marks);
  const scorecards = suites.map(({ suite, roster, marks }): Scorecard => {
    const ledger = ledgerOf(suite, roster, isPacked ? marks : undefined);
    async function measures(side: Side) {
      const bytes = isPacked && (await readScorecardPart(store, id, suite.name, `${side}-measures`));
      return bytes ? new Float64Array(bytes.buffer) : measuresOf(ledger.cases, side, plan.repeats);
    }
    return { roster, ledger, measures };
  });
  // A run that is under way, or was killed, has not packed its results.
  if (!isPacked)
    await restoreLedger(
      scorecards.map(({ ledger }) => ledger),
      store,
      run,
    );
  return scorecards;
}

function parsed<Part>(bytes: Uint8Array | undefined): Part | undefined {
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

function ledgerOf({ name, criteria, budgets }: PlannedSuite, roster: Roster, marks?: Marks): LedgerSuite {
  const samplesOn = (side: Side): ((row: number) => LedgerCase[Side]) => {
    if (!marks) return () => [];
    const { values, codes } = marks[side];
    const column = {
      codes,
      values: values.map((all) => all.map((one) => (one ? { marks: one } : undefined))),
    };
    return (row) => valueAtRow(column, row);
  };
  const [candidate, baseline] = [samplesOn('candidate'), samplesOn('baseline')];
  const cases = roster.ids.map((id, row): LedgerCase => {
    const rules = valueAtRow(roster.rules, row);
    return {
      id,
      hash: roster.hashes[row] ?? '',
      mustPass: rules.mustPass,
      knownFailing: rules.knownFailing,
      segments: NO_SEGMENTS,
      category: valueAtRow(roster.category, row),
      criteria: rules.criteria,
      candidate: candidate(row),
      baseline: baseline(row),
    };
  });
  return { name, criteria, budgets, cases };
}
