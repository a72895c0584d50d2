import type { CriterionKey } from '../../core/label.ts';
import { Mark } from '../../core/ledger.ts';
import type { Run } from '../../core/run.ts';
import { valueAtRow } from '../../runs/scorecard/coded.ts';
import { segmentColumn } from '../../runs/scorecard/parts.ts';
import { readScorecards } from '../../runs/scorecard/read.ts';
import { requireGroupable } from '../../runs/scorecard/segments.ts';
import type { Store } from '../../store/store.ts';
import { plannedKey } from '../run-item.ts';

/** A case whose first reply could be labelled. */
export interface Candidate {
  suite: string;
  caseId: string;
  /** Those that apply to it. */
  criteria: CriterionKey[];
  /** Equal for cases of one suite that share their segments' values. */
  group: string;
}

/** No verdict bears on it: only cases that were not run, or on which the target crashed, are left out. */
export async function runCandidates(store: Store, run: Run, segments: string[]): Promise<Candidate[]> {
  const scorecards = await readScorecards(store, run);
  const rosters = scorecards.map(({ roster }) => roster);
  const names = segments.map((name) => requireGroupable(rosters, name));
  const candidates: Candidate[] = [];
  for (const { roster, ledger, read } of scorecards) {
    const columns = names.map((name) => segmentColumn(roster, name));
    const keys = ledger.criteria.map(plannedKey);
    for (const [row, caseId] of (await read('ids')).entries()) {
      const testCase = ledger.cases[row];
      const first = testCase?.candidate[0];
      if (!first || first.marks.includes(Mark.crash)) continue;
      candidates.push({
        suite: ledger.name,
        caseId,
        criteria: testCase.criteria.flatMap((position) => keys[position] ?? []),
        group: JSON.stringify([ledger.name, ...columns.map((column) => valueAtRow(column, row))]),
      });
    }
  }
  return candidates;
}
