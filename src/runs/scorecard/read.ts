import type { LedgerCase, LedgerSuite } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import type { PlannedSuite, Run } from '../../core/run.ts';
import { readMarkGroups } from '../../store/results.ts';
import { readScorecardPart, type ScorecardPart } from '../../store/scorecards.ts';
import type { Store } from '../../store/store.ts';
import { restoreLedger } from '../build-ledger.ts';
import { unpackColumns, valueAtRow } from './coded.ts';
import { measuresOf, valuesOf } from './measures.ts';
import { BETWEEN_IDENTITIES, type Marks, type Roster, rosterOf } from './parts.ts';

/** One suite of a stored run, a row for each case. */
export interface Scorecard {
  roster: Roster;
  /**
   * For counting. Rows with the same category, rules and marks may be one and the same case, whose id, hash and
   * segments are blank, and whose samples hold nothing but marks.
   */
  ledger: LedgerSuite;
  read(part: 'ids' | 'hashes'): Promise<string[]>;
  measures(side: Side): Promise<Float64Array>;
  values(side: Side, position: number): Promise<Float64Array | undefined>;
}

async function readText(store: Store, { id }: Run, suite: string, part: ScorecardPart) {
  const bytes = await readScorecardPart(store, id, suite, part);
  return bytes && Buffer.from(bytes.buffer).toString();
}

async function readPart<Part>(store: Store, run: Run, suite: string, part: 'roster' | 'marks') {
  const text = await readText(store, run, suite, part);
  return text === undefined ? undefined : unpackColumns<Part>(text);
}

/** It is empty in a run's first moments. */
export async function readRoster(store: Store, run: Run, suite: string): Promise<Roster> {
  return (await readPart<Roster>(store, run, suite, 'roster')) ?? rosterOf([]);
}

export function readRosters(store: Store, run: Run): Promise<Roster[]> {
  return Promise.all(run.plan.suites.map(({ name }) => readRoster(store, run, name)));
}

export async function readIdentities(
  store: Store,
  run: Run,
  suite: string,
  part: 'ids' | 'hashes',
): Promise<string[]> {
  return (await readText(store, run, suite, part))?.split(BETWEEN_IDENTITIES) ?? [];
}

export function readScorecards(store: Store, run: Run): Promise<Scorecard[]> {
  return Promise.all(run.plan.suites.map((suite) => scorecardOf(store, run, suite)));
}

async function scorecardOf(
  store: Store,
  run: Run,
  { name, criteria, budgets }: PlannedSuite,
): Promise<Scorecard> {
  const known: Partial<Record<'ids' | 'hashes', Promise<string[]>>> = {};
  const read: Scorecard['read'] = (part) => {
    known[part] ??= readIdentities(store, run, name, part);
    return known[part];
  };
  const roster = await readRoster(store, run, name);
  // A run that is under way, or was killed, has not packed its results.
  const packed = await readPart<Marks>(store, run, name, 'marks');
  const marks = packed ?? (await marksSoFar(store, run, name, roster, await read('ids')));

  let whole: Promise<LedgerCase[]> | undefined;
  async function readWhole(): Promise<LedgerCase[]> {
    const [ids, hashes] = [await read('ids'), await read('hashes')];
    const cases = rowsOf(roster).map((_, row) => caseAt(roster, row, ids[row], hashes[row]));
    await restoreLedger([{ name, criteria, budgets, cases }], store, run);
    return cases;
  }
  async function measures(side: Side) {
    const bytes = packed && (await readScorecardPart(store, run.id, name, `${side}-measures`));
    if (bytes) return new Float64Array(bytes.buffer);
    whole ??= readWhole();
    return measuresOf(await whole, side, run.plan.repeats);
  }
  async function values(side: Side, position: number) {
    if (packed) {
      const bytes = await readScorecardPart(store, run.id, name, `${side}-values-${position}`);
      return bytes && new Float64Array(bytes.buffer);
    }
    whole ??= readWhole();
    return valuesOf(await whole, side, run.plan.repeats, position);
  }
  return {
    roster,
    read,
    measures,
    values,
    ledger: { name, criteria, budgets, cases: packedCases(roster, marks) },
  };
}

/** A row moves to a new value with each further sample, so rows that are alike are never compared. */
async function marksSoFar(
  store: Store,
  run: Run,
  suite: string,
  roster: Roster,
  ids: string[],
): Promise<Marks> {
  const rows = new Map<string, number>();
  for (let row = 0; row < ids.length; row++) rows.set(ids[row] as string, row);
  const unsampled = () => ({
    values: [[]] as string[][],
    codes: new Uint32Array(roster.category.codes.length),
  });
  const columns = { candidate: unsampled(), baseline: unsampled() };
  for (const { side, sample, marks, caseIds } of await readMarkGroups(store, run.id, suite)) {
    const { values, codes } = columns[side];
    const moved: number[] = [];
    for (const id of caseIds) {
      const row = rows.get(id);
      if (row === undefined) continue;
      const before = codes[row] ?? 0;
      moved[before] ??= values.push(Object.assign([...(values[before] ?? [])], { [sample]: marks })) - 1;
      codes[row] = moved[before];
    }
  }
  return columns;
}

const NO_SEGMENTS = {};

function caseAt(roster: Roster, row: number, id = '', hash = ''): LedgerCase {
  const { criteria, mustPass, knownFailing } = valueAtRow(roster.rules, row);
  const category = valueAtRow(roster.category, row);
  return {
    id,
    hash,
    mustPass,
    knownFailing,
    segments: NO_SEGMENTS,
    category,
    criteria,
    candidate: [],
    baseline: [],
  };
}

const rowsOf = ({ category }: Roster): null[] => Array(category.codes.length).fill(null);

/** Making one case for all the rows that are alike is what keeps a large run quick to open and to count. */
function packedCases(roster: Roster, marks: Marks): LedgerCase[] {
  const columns = [roster.category, roster.rules, marks.candidate, marks.baseline].filter(
    ({ values }) => values.length > 1,
  );
  const alike = new Map<number, LedgerCase>();
  const isCountable = Number.isSafeInteger(columns.reduce((kinds, { values }) => kinds * values.length, 1));
  return rowsOf(roster).map((_, row) => {
    let kind = 0;
    for (const { values, codes } of columns) kind = kind * values.length + (codes[row] ?? 0);
    const known = isCountable && alike.get(kind);
    if (known) return known;
    const testCase = caseAt(roster, row);
    for (const side of ['candidate', 'baseline'] as const)
      testCase[side] = valueAtRow(marks[side], row).map((own) => (own ? { marks: own } : undefined));
    alike.set(kind, testCase);
    return testCase;
  });
}
