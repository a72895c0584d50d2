import { segmentName, segmentOf } from '../../core/case.ts';
import { compareText } from '../../core/collections.ts';
import type { Cell, Rate } from '../../core/decision.ts';
import { Mark } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { wilson } from '../../stats/intervals.ts';
import { comparedCases, flipOf } from './flips.ts';
import { baselineRepeats, type GateInput } from './gate-input.ts';
import { type Column, type Group, groupsOf } from './groups.ts';
import { Inquiry } from './inquiry.ts';
import { isFailure, markAt } from './marks.ts';
import { measurementOf } from './measurement.ts';

/** The decision's cells regrouped by any segment, whose value stands in `category`. */
export function cellsBy(input: GateInput, segment: string): Cell[] {
  const inquiry = new Inquiry(input);
  const name = segmentName(segment);
  if (name === 'category') return cellsOf(input, inquiry.groups);
  const groups = inquiry.suites.flatMap((suite) => groupsOf(suite, (testCase) => segmentOf(testCase, name)));
  // A floor binds categories only.
  return cellsOf(input, groups).map(({ floor: _, ...cell }) => cell);
}

/** The worst first. */
export function cellsOf(input: GateInput, groups: Group[]): Cell[] {
  return groups
    .map((group) => cellOf(input, group))
    .sort((a, b) => a.rate - b.rate || b.cases - a.cases || compareText(a.suite, b.suite));
}

export function rateOf(column: Column, side: Side, repeats: number): Rate {
  return rateFrom({ cases: column.cases.length, ...tally(column, side, repeats) }, repeats);
}

/** Whatever is neither a pass nor a failure is an error. */
export function rateFrom(
  { cases, pass, fail, missing }: Pick<Rate, 'cases' | 'pass' | 'fail' | 'missing'>,
  repeats: number,
): Rate {
  const planned = cases * repeats;
  const interval = wilson(pass / repeats, cases);
  return {
    cases,
    pass,
    fail,
    error: planned - pass - fail,
    ...(missing && { missing }),
    rate: pass / planned,
    ...interval,
  };
}

/** Over the cases that both sides have. */
export function baselineOf(input: GateInput, column: Column): Cell['baseline'] {
  const cases = comparedCases(input, column);
  if (cases.length === 0) return undefined;
  const flips = cases.map((testCase) => flipOf(input, testCase, column.position));
  return {
    ...rateOf({ ...column, cases }, 'baseline', baselineRepeats(input)),
    worse: flips.filter((flip) => flip === 'worse').length,
    better: flips.filter((flip) => flip === 'better').length,
  };
}

function cellOf(input: GateInput, group: Group): Cell {
  const { name, role, advisory, floor, signature } = group.criterion;
  const { pass, fail, missing, ...patterns } = tally(group, 'candidate', input.repeats);
  const baseline = baselineOf(input, group);
  const mean = measurementOf(input, group);
  return {
    suite: group.suite.name,
    category: group.category,
    criterion: name,
    ...rateFrom({ cases: group.cases.length, pass, fail, missing }, input.repeats),
    role,
    advisory,
    ...(signature !== undefined && { signed: true }),
    ...(floor !== undefined && { floor }),
    ...patterns,
    ...(baseline && { baseline }),
    ...(mean && { mean }),
  };
}

function tally({ cases, position }: Column, side: Side, repeats: number) {
  const counts = { pass: 0, fail: 0, missing: 0, crashed: 0, alwaysFail: 0, flaky: 0 };
  for (const testCase of cases) {
    let passes = 0;
    let fails = 0;
    for (let sample = 0; sample < repeats; sample++) {
      const mark = markAt(testCase, side, sample, position);
      if (mark === Mark.pass) passes++;
      else if (isFailure(mark)) fails++;
      else if (mark === Mark.none) counts.missing++;
      if (mark === Mark.crash) counts.crashed++;
    }
    counts.pass += passes;
    counts.fail += fails;
    if (repeats > 1 && fails === repeats) counts.alwaysFail++;
    if (passes > 0 && fails > 0) counts.flaky++;
  }
  return counts;
}
