import { groupBy } from '../../core/collections.ts';
import type { Decision, Reason } from '../../core/decision.ts';
import type { Round, StandingFailure } from '../../core/result.ts';
import { budgetReasons } from './budgets.ts';
import { cellsOf } from './cells.ts';
import { type Comparison, comparisonsOf } from './comparisons.ts';
import { coverageReasons } from './coverage.ts';
import { confirmedFailures, criticalReasons } from './critical.ts';
import { floorAlpha, floorReasons } from './floors.ts';
import { gapReasons } from './gap-reasons.ts';
import type { GateInput } from './gate-input.ts';
import { Inquiry } from './inquiry.ts';
import { knownFailingWarnings, mustPassReasons } from './must-pass.ts';
import { overrulingWarnings } from './overruling-warnings.ts';
import { regressionReasons } from './regressions.ts';
import { screen, screeningReasons, screeningRound } from './screening.ts';
import { summarize } from './summarize.ts';
import { withReasons } from './with-reasons.ts';

/** The verdict on the ledger as it stands. Work that is still outstanding counts as unresolved. */
export function decide(input: GateInput): Decision {
  const inquiry = new Inquiry(input);
  screen(inquiry);
  const comparisons = comparisonsOf(inquiry);
  const found = [
    ...applyRules(inquiry, comparisons),
    ...screeningReasons(inquiry),
    ...gapReasons(inquiry, comparisons),
    ...overrulingWarnings(inquiry),
    ...knownFailingWarnings(inquiry),
    ...coverageReasons(inquiry, comparisons),
  ];
  const cells = cellsOf(input, inquiry.groups);
  const bySuite = groupBy(cells, ({ suite }) => suite);
  const suites = inquiry.suites.map((suite) => summarize(input, suite, bySuite.get(suite.name) ?? []));
  return withReasons({ verdict: 'pass', reasons: [], warnings: [], cells, suites }, found);
}

/** All of screening, and after it one round of confirmation at a time. Empty when there is nothing left to learn. */
export function nextWork(input: GateInput): Round {
  const screening = screeningRound(input);
  if (screening.length > 0 || input.mode !== 'gate') return screening;
  const inquiry = new Inquiry(input);
  screen(inquiry);
  applyRules(inquiry, comparisonsOf(inquiry));
  return inquiry.takeWork();
}

/** This run's failed critical checks, and its judges' flags that re-judging or a person upheld. Never crashes. */
export function confirmedCriticalFailures(input: GateInput): StandingFailure[] {
  return confirmedFailures(new Inquiry(input));
}

/** The rules that can block, the gravest first. Each tells the inquiry which results it calls for. */
function applyRules(inquiry: Inquiry, comparisons: Comparison[]): Reason[] {
  const alpha = floorAlpha(inquiry);
  return [
    ...criticalReasons(inquiry),
    ...mustPassReasons(inquiry),
    ...regressionReasons(inquiry, comparisons),
    ...floorReasons(inquiry, alpha),
    ...budgetReasons(inquiry, alpha),
  ];
}
