import type { Reason } from '../core/decision.ts';
import { type LedgerSuite, Mark } from '../core/ledger.ts';
import { budgetReasons } from '../gate/decision/budgets.ts';
import { criticalReasons } from '../gate/decision/critical.ts';
import { floorReasons } from '../gate/decision/floors.ts';
import { Inquiry } from '../gate/decision/inquiry.ts';
import { mustPassReasons } from '../gate/decision/must-pass.ts';
import { withMeasures } from '../runs/scorecard/measures.ts';
import type { Scorecard } from '../runs/scorecard/read.ts';
import type { OpenColumn, SharedSuite } from './line-up.ts';

/** How one column does under the rules that need no other. */
export interface Standing {
  /** The rules that it breaks, in words. */
  broken: string[];
  /** Why it may break others. */
  unknown: string[];
}

/** Over all of a column's cases and criteria, shared or not, by the gate's own rules and with no further samples. */
export async function standingOf(column: OpenColumn, shared: SharedSuite[]): Promise<Standing> {
  const { input, side, scorecards } = column;
  const suites = await Promise.all(scorecards.map((scorecard) => asCandidate(scorecard, column, shared)));
  const inquiry = new Inquiry({
    ...input,
    suites,
    comparison: 'none',
    standing: side === 'candidate' ? input.standing : [],
  });
  const reasons = [
    ...criticalReasons(inquiry),
    ...mustPassReasons(inquiry),
    ...floorReasons(inquiry, null),
    ...budgetReasons(inquiry, null),
  ];
  const rules = (effect: Reason['effect']) => [
    ...new Set(reasons.filter((reason) => reason.effect === effect).map(ruleOf)),
  ];
  return {
    broken: rules('block'),
    unknown: [
      ...rules('inconclusive').map((rule) => `cannot be shown to keep ${rule}`),
      ...(inquiry.gaps.length > 0 ? [HAS_GAPS] : []),
      ...suites.filter(crashedThroughout).map(({ name }) => `crashed on every case of ${name}`),
    ],
  };
}

export const HAS_GAPS = 'has errors or missing results';

async function asCandidate(
  { ledger, measures }: Scorecard,
  { side, run }: OpenColumn,
  shared: SharedSuite[],
): Promise<LedgerSuite> {
  const newest = shared.find(({ name }) => name === ledger.name) ?? ledger;
  const { budgets } = newest;
  const criteria = ledger.criteria.map((own) => newest.criteria.find(({ hash }) => hash === own.hash) ?? own);
  const cases =
    side === 'candidate'
      ? ledger.cases
      : ledger.cases.map((testCase) => ({ ...testCase, candidate: testCase.baseline }));
  const isBudgeted = budgets.latencyMs !== undefined || budgets.costPerCase !== undefined;
  return {
    ...ledger,
    criteria,
    budgets,
    cases: isBudgeted ? withMeasures(cases, await measures(side), run.plan.repeats) : cases,
  };
}

function crashedThroughout({ cases }: LedgerSuite): boolean {
  return (
    cases.every(
      ({ criteria, candidate }) =>
        criteria.length === 0 || candidate.every((sample) => sample?.marks.includes(Mark.crash)),
    ) && cases.some(({ candidate }) => candidate.length > 0)
  );
}

function ruleOf({ kind, suite, criterion }: Reason): string {
  if (kind === 'latency' || kind === 'cost') return `the ${kind} budget of ${suite}`;
  if (kind === 'floor' || kind === 'threshold') return `the ${kind} of ${criterion}`;
  return kind === 'must-pass' ? `a mustPass case under ${criterion}` : `the critical criterion ${criterion}`;
}
