import { groupBy } from '../../core/collections.ts';
import type { Reason } from '../../core/decision.ts';
import { count, percent } from '../../core/words.ts';
import { atMost } from '../../stats/at-most.ts';
import { clopperPearson } from '../../stats/intervals.ts';
import { rateOf } from './cells.ts';
import { takesFreshSamples } from './gate-input.ts';
import { type Column, columnsOf, type Group } from './groups.ts';
import type { Inquiry } from './inquiry.ts';
import { isFailure, markOf } from './marks.ts';
import { FLOOR_ALPHA, testFloor } from './test-floor.ts';
import { commandsFor, fixOrOverrule, nameOf, oncePerCase, placeOf, rateInWords } from './wording.ts';

/** A cell's floor, or the optimizing criterion's threshold over its whole suite. */
interface Bar {
  kind: 'floor' | 'threshold';
  column: Column | Group;
  floor: number;
  /** Only the cases that were signed, where others have been added. */
  isSignedPart?: true;
}

const DEMONSTRATE_TAIL = 0.05;

/** The fewest cases with which `demonstrate` can ever show a floor. Infinite for a floor of 1. */
export function casesToDemonstrate(floor: number): number {
  return floor >= 1 ? Infinity : Math.ceil(Math.log(DEMONSTRATE_TAIL) / Math.log(floor) - 1e-9);
}

/** The highest floor that this many cases can demonstrate, which they do by all passing. */
export function mostDemonstrable(cases: number): number {
  return cases === 0 ? 0 : clopperPearson(cases, cases, DEMONSTRATE_TAIL).lower;
}

/** Each floor's share of the chance of a false breach, or null where no fresh samples are taken. */
export function floorAlpha(inquiry: Inquiry): number | null {
  if (!takesFreshSamples(inquiry.input)) return null;
  const bars = barsOf(inquiry);
  const floors = bars.filter(({ column }) => !column.criterion.advisory).length + signedPartsOf(bars).size;
  const budgets = inquiry.suites.flatMap(({ budgets }) => Object.keys(budgets.latencyMs ?? {})).length;
  return FLOOR_ALPHA / (floors + budgets);
}

export function floorReasons(inquiry: Inquiry, alpha: number | null): Reason[] {
  const bars = barsOf(inquiry);
  const signedParts = signedPartsOf(bars);
  return bars.flatMap((bar) => {
    const { advisory, demonstrate } = bar.column.criterion;
    const isShown = demonstrate && bar.kind === 'floor';
    const level = advisory || isShown ? null : alpha;
    const reasons = missed(inquiry, bar, level);
    const signedPart = signedParts.get(bar);
    if (signedPart && !reasons.some(({ effect }) => effect === 'block'))
      reasons.push(...missed(inquiry, signedPart, level));
    if (isShown && reasons.length === 0) reasons.push(...notDemonstrated(inquiry, bar));
    if (!advisory) return reasons;
    return reasons.map((reason) => ({
      ...reason,
      effect: 'warning' as const,
      message: `${reason.message} It is not signed, so this cannot block.`,
    }));
  });
}

function barsOf({ groups, suites }: Inquiry): Bar[] {
  const floors = groups.map((column): Bar => ({ kind: 'floor', column, floor: column.criterion.floor ?? 0 }));
  const thresholds = suites
    .filter(({ criteria }) => criteria.some(({ threshold }) => threshold))
    .flatMap((suite) => columnsOf(suite))
    .map((column): Bar => ({ kind: 'threshold', column, floor: column.criterion.threshold ?? 0 }));
  return [...floors, ...thresholds].filter(({ floor }) => floor > 0);
}

/** Added cases may be easy ones, so a signed floor also binds the cases that it was signed with, by themselves. */
function signedPartsOf(bars: Bar[]): Map<Bar, Bar> {
  const parts = new Map<Bar, Bar>();
  for (const [{ cases: all, unsigned = {} }, own] of groupBy(bars, ({ column }) => column.suite)) {
    for (const [signature, positions] of Object.entries(unsigned)) {
      const added = new Set(positions.map((position) => all[position]));
      for (const bar of own.filter(({ column }) => column.criterion.signature === signature)) {
        const cases = bar.column.cases.filter((testCase) => !added.has(testCase));
        if (cases.length > 0 && cases.length < bar.column.cases.length)
          parts.set(bar, { ...bar, column: { ...bar.column, cases }, isSignedPart: true });
      }
    }
  }
  return parts;
}

function missed(
  inquiry: Inquiry,
  { kind, column, floor, isSignedPart }: Bar,
  alpha: number | null,
): Reason[] {
  const { suite, cases, position } = column;
  const { repeats } = inquiry.input;
  const finding = testFloor({
    cases,
    floor,
    repeats,
    alpha,
    read: (testCase, sample) => inquiry.needVerdict({ suite, testCase, side: 'candidate', sample }, position),
  });
  if (!finding) return [];
  return [
    {
      kind,
      effect: finding.status === 'breached' ? 'block' : 'inconclusive',
      message: `${isSignedPart ? 'Without the cases added since it was signed, ' : ''}${nameOf(column)} passed ${rateInWords(finding.passes, cases.length, repeats)}, under its ${kind} of ${percent(floor)}.${finding.confirmation}`,
      remedy: fixOrOverrule(inquiry.input, column, finding.cases),
      ...placeOf(column),
      cases: finding.cases,
    },
  ];
}

function notDemonstrated({ input }: Inquiry, { column, floor }: Bar): Reason[] {
  const { repeats } = input;
  const { cases: total, pass, error } = rateOf(column, 'candidate', repeats);
  // Errors have a reason of their own.
  const { lower } = clopperPearson((pass + error) / repeats, total, DEMONSTRATE_TAIL);
  if (atMost(floor, lower)) return [];
  const cases = oncePerCase(
    column.cases.flatMap(({ id, candidate }) => {
      const sample = candidate.findIndex((taken) => isFailure(markOf(taken, column.position)));
      return sample < 0 || sample >= repeats ? [] : [{ id, sample }];
    }),
  );
  const orFix =
    cases.length > 0 ? `, or fix the failures: ${commandsFor(input, column.suite, cases).show}` : '';
  return [
    {
      kind: 'floor',
      effect: 'inconclusive',
      message: `${nameOf(column)} passed ${rateInWords(pass, total, repeats)}, which shows a rate of only ${percent(lower)} with 95% confidence, not its floor of ${percent(floor)}.`,
      remedy: `Add cases to this category (it takes ${count(casesToDemonstrate(floor), 'case')} without a failure)${orFix}.`,
      ...placeOf(column),
      cases,
    },
  ];
}
