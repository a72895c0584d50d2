import type { Cell, Rate } from '../../../core/decision.ts';
import { cellKey } from '../../cell-key.ts';
import { isClaimed } from '../derive/criterion-results.ts';
import type { Conclusions, RecordedCell } from '../record.ts';

/**
 * What every later version must work out alike from a record of this format. It leaves out wording, and fields
 * that were added since. The cells are put in the order of `order`.
 */
export function figuresOf(conclusions: Conclusions, order: Cell[]) {
  const { decision, signatures, judges, corrected, criteria, hazards, results } = conclusions;
  const positions = new Map(order.map((cell, position) => [cellKey(cell), position]));
  const positionOf = (cell: Cell) => positions.get(cellKey(cell)) ?? order.length;
  return {
    decision: { ...pick(decision, 'go', 'verdict'), unheeded: decision.unheeded.length > 0 },
    signatures: {
      ...pick(signatures, 'root', 'rubrics', 'overrulings', 'waivers', 'baselineWaivers', 'countersigner'),
      problems: signatures.problems.length > 0,
    },
    judges: judges.map((judge) => pick(judge, 'key', 'hash', 'status', 'bar', 'measured')),
    corrected: corrected.map((rate) => ({
      ...pick(rate, 'suite', 'criterion', 'estimate', 'lower', 'upper', 'labels'),
      raw: rateOf(rate.raw),
    })),
    criteria: criteria.map((criterion) => ({
      ...rateOf(criterion),
      ...pick(criterion, 'key', 'hash', 'kind', 'role', 'floor', 'threshold', 'gates', 'outcome'),
      ...pick(criterion, 'failsAtMost', 'fewest', 'overruled', 'disputed'),
      claimed: isClaimed(criterion),
    })),
    hazards: hazards.map((hazard) => pick(hazard, 'number', 'criteria', 'notRun', 'evidence')),
    results: {
      cells: results.cells.toSorted((a, b) => positionOf(a) - positionOf(b)).map(cellFigures),
      suites: results.suites.map((suite) => ({
        ...pick(suite, 'suite', 'cases', 'latencyMs', 'usage'),
        criteria: suite.criteria.map((rate) => ({ criterion: rate.criterion, ...rateOf(rate) })),
      })),
    },
  };
}

const rateOf = (rate: Rate) => pick(rate, 'cases', 'pass', 'fail', 'error', 'rate', 'lower', 'upper');

function cellFigures({ baseline, ...cell }: RecordedCell) {
  return {
    ...pick(cell, 'suite', 'category', 'criterion', 'role', 'advisory', 'floor', 'crashed', 'failsAtMost'),
    ...rateOf(cell),
    baseline: baseline && { ...rateOf(baseline), ...pick(baseline, 'worse', 'better') },
  };
}

function pick<Value>(value: Value, ...names: (keyof Value)[]): object {
  return Object.fromEntries(names.map((name) => [name, value[name]]));
}
