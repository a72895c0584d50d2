import { resolve } from 'node:path';
import { groupBy } from '../core/collections.ts';
import type { Reason } from '../core/decision.ts';
import { type LedgerSuite, Mark } from '../core/ledger.ts';
import { EDITED } from '../core/signature.ts';
import { type Baseline, baselinePath, readBaseline } from '../project/baseline-file.ts';
import type { Project } from '../project/load-project.ts';
import type { Setup } from '../runs/start-run.ts';
import { marksIn } from './baseline-update.ts';
import { type EarlierSuite, lostCoverage } from './lost-coverage.ts';
import type { Opponent } from './opponent.ts';

/** The committed baseline, or no opponent at all where there is none. */
export async function baselineOpponent(
  project: Project,
  { suites, selection }: Pick<Setup, 'suites' | 'selection'>,
): Promise<Opponent> {
  const path = baselinePath(project);
  const baseline = await readBaseline(resolve(project.directory, path));
  if (!baseline) return { comparison: 'none', reasons: project.config.baseline ? [missing(path)] : [] };

  const before = selection.where || selection.failingIn ? [] : suitesOf(baseline);
  return {
    comparison: 'stored',
    against: { kind: 'baseline', path },
    label: path,
    enter: (ledger) => enterBaseline(ledger, baseline),
    reasons: lostCoverage(before, suites, project.config.suites),
  };
}

function suitesOf(baseline: Baseline): EarlierSuite[] {
  return [...groupBy(baseline.cases, ({ suite }) => suite)].map(([name, cases]) => {
    const names = new Set(cases.flatMap(({ results }) => results.map(({ criterion }) => criterion)));
    // An edit's results stay only until it is signed or undone.
    const criteria = [...names].filter((name) => !name.endsWith(EDITED)).map((name) => ({ name }));
    return { name, caseIds: cases.map(({ id }) => id), criteria };
  });
}

function missing(path: string): Reason {
  return {
    kind: 'baseline-missing',
    effect: 'inconclusive',
    message: `The configuration names the baseline ${path}, but there is no such file.`,
    remedy: 'Restore it, or run `countersign baseline accept` on the accepted version and commit it.',
  };
}

/** Fills the baseline side, wherever the hashes of both case and criterion match. */
function enterBaseline(ledger: LedgerSuite[], baseline: Baseline): void {
  const storedMarks = marksIn(baseline.cases);
  for (const { name, cases, criteria } of ledger) {
    for (const entry of cases) {
      const columns = criteria.map((criterion) => storedMarks(name, entry, criterion) ?? '');
      entry.baseline = Array.from(
        { length: Math.max(...columns.map(({ length }) => length)) },
        (_, sample) => ({
          marks: columns.map((marks) => marks[sample] ?? Mark.none).join(''),
        }),
      );
    }
  }
}
