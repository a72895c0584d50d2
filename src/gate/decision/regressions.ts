import { groupBy } from '../../core/collections.ts';
import type { Exhibit, Reason } from '../../core/decision.ts';
import type { LedgerCase } from '../../core/ledger.ts';
import { count } from '../../core/words.ts';
import { atMost } from '../../stats/at-most.ts';
import { signTest } from '../../stats/binomial.ts';
import { baselineOf, rateOf } from './cells.ts';
import type { Comparison } from './comparisons.ts';
import { comparedCases } from './flips.ts';
import { baselineRepeats, type GateInput } from './gate-input.ts';
import type { Column } from './groups.ts';
import type { Inquiry } from './inquiry.ts';
import { isFailure, markOf } from './marks.ts';
import { type RegressionFinding, testRegressions, toleranceOf } from './test-regressions.ts';
import {
  ACCEPT_BASELINE,
  commandsFor,
  idsOf,
  nameOf,
  oncePerCase,
  pInWords,
  placeOf,
  rateInWords,
} from './wording.ts';

const BROAD_ALPHA = 0.01;

const OUTCOMES = {
  regressed: { effect: 'block', headline: 'got worse' },
  unresolved: { effect: 'inconclusive', headline: 'may have got worse' },
  unconfirmed: {
    effect: 'warning',
    headline: 'slipped, though by no more than chance allows among this many cells',
  },
  tolerated: { effect: 'warning', headline: 'slipped within its tolerance' },
} as const;

export function regressionReasons(inquiry: Inquiry, comparisons: Comparison[]): Reason[] {
  const { input } = inquiry;
  const findings = testRegressions(inquiry, comparisons).sort((a, b) => b.lost - a.lost);
  const regressed = new Set(
    findings.filter(({ status }) => status === 'regressed').map(({ comparison }) => comparison),
  );
  const columns = [...groupBy(comparisons, ({ group }) => group.suite).values()].flatMap((cells) => [
    ...groupBy(cells, ({ group }) => group.position).values(),
  ]);
  return [
    ...findings.map((finding) => describe(input, finding)),
    ...columns
      .filter((cells) => !cells.some((cell) => regressed.has(cell)))
      .flatMap((cells) => broadDecline(input, cells, BROAD_ALPHA / columns.length)),
    ...comparisons.flatMap(waiverWarning),
  ];
}

function describe(input: GateInput, finding: RegressionFinding): Reason {
  const { comparison, status, p, lost, fresh } = finding;
  const { group, suspects, compared } = comparison;
  const cases = oncePerCase(
    suspects.map((testCase, index) => {
      const stratum = fresh?.strata[index];
      return {
        ...exhibitOf(group, testCase),
        ...(fresh && stratum && { fresh: { runs: fresh.runs, ...stratum } }),
      };
    }),
  );
  // The case that lost most leads, and is the one that the remedy names.
  const lossOf = ({ fresh }: Exhibit) => (fresh ? fresh.candidateFails - (fresh.baselineFails ?? 0) : 0);
  cases.sort((a, b) => lossOf(b) - lossOf(a));

  const both = { ...group, cases: comparedCases(input, group) };
  const { pass = 0, better = 0 } = baselineOf(input, group) ?? {};
  const after = rateInWords(rateOf(both, 'candidate', input.repeats).pass, compared, input.repeats);
  const before = rateInWords(pass, compared, baselineRepeats(input));
  const tolerance = toleranceOf(comparison);
  const loss = tolerance
    ? ` That is about ${count(round(lost), 'case')} lost; the tolerance is ${round(tolerance)}.`
    : '';
  const { show, overrule, waive, again } = commandsFor(input, group.suite, cases, group.criterion.name);
  const live =
    status === 'unresolved' && input.comparison !== 'live'
      ? ' A gate of two live targets (--against) can settle it.'
      : '';
  return {
    kind: status === 'regressed' ? 'regression' : 'possible-regression',
    effect: OUTCOMES[status].effect,
    message: `${nameOf(group)} ${OUTCOMES[status].headline}: it passed ${after}, and the baseline ${before}. ${count(suspects.length, 'case')} went from pass to fail (${idsOf(cases)}) and ${better} the other way${freshInWords(finding)} (${pInWords(p)}).${loss}`,
    remedy: `Compare the replies with ${show} and fix the target. If a verdict is wrong: ${overrule}; to accept the loss: ${waive}; ${again}.${live}`,
    ...placeOf(group),
    cases,
  };
}

function freshInWords({ fresh }: RegressionFinding): string {
  if (!fresh) return '';
  const fails = (side: 'candidateFails' | 'baselineFails') =>
    fresh.strata.reduce((sum, stratum) => sum + stratum[side], 0);
  return `. Run again, those cases failed ${fails('candidateFails')} of ${count(fresh.runs * fresh.strata.length, 'time')}, against ${fails('baselineFails')} for the baseline`;
}

/** A slip spread so thinly over the categories that no one cell shows it. */
function broadDecline(input: GateInput, cells: Comparison[], alpha: number): Reason[] {
  const worse = cells.reduce((sum, cell) => sum + cell.worse, 0);
  const better = cells.reduce((sum, cell) => sum + cell.better, 0);
  const p = signTest(worse, better);
  if (!cells[0] || !atMost(p, alpha)) return [];
  const { category: _, ...column } = cells[0].group;
  const cases = oncePerCase(
    cells.flatMap(({ suspects }) => suspects.map((testCase) => exhibitOf(column, testCase))),
  );
  const { show, waive, again } = commandsFor(input, column.suite, cases, column.criterion.name);
  const stale =
    input.comparison === 'stored'
      ? ` If the judge or provider has changed, refresh the baseline from the old version with \`countersign baseline accept --all\` and compare again.`
      : '';
  return [
    {
      kind: 'broad-decline',
      effect: 'inconclusive',
      message: `${nameOf(column)} declined broadly: over all categories ${count(worse, 'case')} went from pass to fail (${idsOf(cases)}) and ${better} the other way (${pInWords(p)}).`,
      remedy: `Compare the replies with ${show} and fix the target, or accept each loss with ${waive}, ${again}.${stale}`,
      ...placeOf(column),
      cases,
    },
  ];
}

function waiverWarning({ group, waived }: Comparison): Reason[] {
  if (waived.length === 0) return [];
  const cases = oncePerCase(waived.map((testCase) => exhibitOf(group, testCase)));
  return [
    {
      kind: 'waived',
      effect: 'warning',
      message: `${nameOf(group)} lost ${count(cases.length, 'case')} under a waiver (${idsOf(cases)}).`,
      remedy: `Before the waiver expires, fix the target or make the loss part of the baseline with ${ACCEPT_BASELINE}.`,
      ...placeOf(group),
      cases,
    },
  ];
}

function exhibitOf({ position }: Column, { id, candidate }: LedgerCase): Exhibit {
  return { id, sample: candidate.findIndex((sample) => isFailure(markOf(sample, position))) };
}

function round(cases: number): number {
  return Math.round(cases * 10) / 10;
}
