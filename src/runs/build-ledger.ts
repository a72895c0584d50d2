import { segmentOf } from '../core/case.ts';
import {
  enterSample,
  type LedgerCase,
  type LedgerSuite,
  Mark,
  NO_SAMPLES,
  type Sample,
} from '../core/ledger.ts';
import type { Run } from '../core/run.ts';
import { readSamples } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import type { Suite, SuiteCase } from './suite.ts';

/** Every planned case, in the suites' own order, with no samples yet. */
export function emptyLedger(suites: Suite[]): LedgerSuite[] {
  return suites.map(({ name, cases, criteria, budgets }) => ({
    name,
    budgets,
    criteria: criteria.map(({ planned }) => planned),
    cases: cases.map(ledgerCase),
  }));
}

export function ledgerCase({ case: testCase, criteria }: SuiteCase): LedgerCase {
  const { id, hash, mustPass, knownFailing, segments } = testCase;
  const category = segmentOf(testCase, 'category');
  const entry = { id, hash, segments, category, criteria, candidate: NO_SAMPLES, baseline: NO_SAMPLES };
  // Even an undefined field takes room in every entry.
  return mustPass || knownFailing ? { ...entry, mustPass, knownFailing } : entry;
}

/** Puts a run's stored samples into a ledger, wherever the hashes of both case and criterion still match. */
export async function restoreLedger(ledger: LedgerSuite[], store: Store, run: Run): Promise<void> {
  const suites = new Map(
    ledger.map(({ name, cases, criteria }) => {
      const stored = run.plan.suites.find((suite) => suite.name === name)?.criteria ?? [];
      const positions = criteria.map(({ hash }) => stored.findIndex((criterion) => criterion.hash === hash));
      return [name, { positions, cases: new Map(cases.map((entry) => [entry.id, entry])) }];
    }),
  );
  for await (const page of readSamples(store, run.id)) {
    for (const { suite, side, caseId, caseHash, sample, summary } of page) {
      const today = suites.get(suite);
      const entry = today?.cases.get(caseId);
      if (today && entry?.hash === caseHash)
        enterSample(entry, side, sample, reordered(summary, today.positions));
    }
  }
}

function reordered({ marks, rejudged, values, ...rest }: Sample, positions: number[]): Sample {
  const sample: Sample = { ...rest, marks: positions.map((stored) => marks[stored] ?? Mark.none).join('') };
  if (values) sample.values = positions.map((stored) => values[stored] ?? null);
  if (rejudged) {
    sample.rejudged = Object.fromEntries(
      positions.flatMap((stored, position) => (rejudged[stored] ? [[position, rejudged[stored]]] : [])),
    );
  }
  return sample;
}

/** Makes errors look like work not yet done. A crash on the baseline side is an error too. */
export function forgetErrors(ledger: LedgerSuite[]): void {
  for (const { candidate, baseline } of ledger.flatMap(({ cases }) => cases)) {
    for (const sample of baseline) if (sample) sample.marks = sample.marks.replaceAll(Mark.crash, Mark.none);
    for (const sample of [...candidate, ...baseline]) {
      if (!sample) continue;
      sample.marks = sample.marks.replaceAll(Mark.error, Mark.none);
      for (const [position, marks] of Object.entries(sample.rejudged ?? {})) {
        sample.rejudged = { ...sample.rejudged, [position]: marks.replaceAll(Mark.error, '') };
      }
    }
  }
}
