import { groupBy } from '../../../core/collections.ts';
import type { Decision, Reason } from '../../../core/decision.ts';
import { count } from '../../../core/words.ts';
import { decide } from '../../../gate/decision/decide.ts';
import { withReasons } from '../../../gate/decision/with-reasons.ts';
import { unpackInput } from '../../../gate/packed/unpack-input.ts';
import { cellKey } from '../../cell-key.ts';
import type { Conclusions, RecordedCell, RecordedDecision, Sources } from '../record.ts';
import { recordedReason } from '../recorded-reason.ts';
import { correctedResults } from './corrected-results.ts';
import { criterionResults } from './criterion-results.ts';
import { hazardResults } from './hazard-results.ts';
import { judgeResults } from './judge-results.ts';
import { nistMap } from './nist-map.ts';
import { summarizeSignatures, trustIn } from './signatures.ts';
import { untestedAreas } from './untested-areas.ts';
import { zeroBound } from './zero-bound.ts';

/** Reads nothing but the sources, so that writing a record and verifying it are the same sum. */
export async function deriveConclusions(sources: Sources): Promise<Conclusions> {
  const input = unpackInput(sources.verdicts);
  const circumstances = sources.circumstances.map((reason) => ({ ...reason, remedy: '' }));
  const gated = withReasons(decide(input), circumstances);
  const decision = recordedDecision(gated, sources);
  const signatures = summarizeSignatures(sources, await trustIn(sources));
  const judges = judgeResults(sources);
  const criteria = criterionResults(
    input,
    { ...gated, go: decision.go },
    { signatures, judges, labels: sources.labels },
  );
  const hazards = hazardResults(sources.hazardLog, criteria);
  const found = { decision, signatures, judges, criteria, hazards };
  return {
    ...found,
    corrected: correctedResults(sources.labels, gated.suites),
    untested: untestedAreas(sources, input, found),
    results: { cells: recordedCells(gated), suites: gated.suites },
    nist: nistMap(sources, found),
  };
}

function recordedCells({ cells, reasons, warnings }: Decision): RecordedCell[] {
  const byCell = groupBy([...reasons, ...warnings], cellKey);
  return cells.map((cell) => ({ ...cell, ...zeroBound(cell, byCell.get(cellKey(cell)) ?? []) }));
}

function recordedDecision(
  { verdict, reasons, warnings, cells }: Decision,
  { history }: Sources,
): RecordedDecision {
  const { criticalFailures, overrulings } = history.since;
  const overtaken = [
    criticalFailures > 0 &&
      `Since the gate decided, other runs confirmed ${count(criticalFailures, 'critical failure')} of this same version.`,
    overrulings > 0 &&
      `Since the gate decided, ${count(overrulings, 'verdict')} on its cases came to be overruled to fail.`,
  ].filter((text) => text !== false);
  const advisory = new Set(
    cells.flatMap((cell) => (cell.advisory ? `${cell.suite}\n${cell.criterion}` : [])),
  );
  const isUnheeded = ({ kind, suite, criterion }: Reason) =>
    kind === 'critical' && advisory.has(`${suite}\n${criterion}`);
  return {
    go: verdict === 'pass' && overtaken.length === 0,
    verdict,
    overtaken,
    reasons: reasons.map(recordedReason),
    unheeded: warnings.filter(isUnheeded).map(recordedReason),
    warnings: warnings.filter((warning) => !isUnheeded(warning)).map(recordedReason),
  };
}
