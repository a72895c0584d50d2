import type { PlannedCriterion } from '../../core/criterion.ts';
import { type LedgerCase, Mark } from '../../core/ledger.ts';
import type { Side, Work } from '../../core/result.ts';
import { EDITED } from '../../core/signature.ts';
import { listOf, percent } from '../../core/words.ts';
import { budgetReasons } from '../../gate/decision/budgets.ts';
import { flagsOf } from '../../gate/decision/flags.ts';
import type { GateInput } from '../../gate/decision/gate-input.ts';
import type { Group } from '../../gate/decision/groups.ts';
import { Inquiry } from '../../gate/decision/inquiry.ts';
import { markOf } from '../../gate/decision/marks.ts';
import { mustPassToday } from '../../gate/decision/must-pass.ts';
import { toleranceOf } from '../../gate/decision/test-regressions.ts';
import { nameOf } from '../../gate/decision/wording.ts';
import { atMost } from '../../stats/at-most.ts';

export interface Constraints {
  /** The first that is broken, in words. */
  broken?: string;
  /** A result that is an error on both sides where no failure is allowed, in words. */
  unknown?: string;
  /** The results that it would take to know more. */
  work: Work[];
}

/** An unsigned criterion counts too, but an edit of a signed one never stands in for it. */
export function isConstraint({ name }: PlannedCriterion): boolean {
  return !name.endsWith(EDITED);
}

/**
 * Whether the candidate, on the cases that it has taken, does worse than the current prompts on anything but the
 * objective. Those are the baseline, and are called only where the candidate did not pass.
 */
export function checkConstraints(
  input: GateInput,
  objective: { suite: string; position: number },
): Constraints {
  const inquiry = new Inquiry(input);
  const unknowns: string[] = [];
  const faults = inquiry.groups
    .filter(({ criterion }) => isConstraint(criterion))
    .flatMap((group) => {
      const isObjective = group.suite.name === objective.suite && group.position === objective.position;
      const taken = group.cases.filter(({ candidate }) => candidate[0]);
      const allowsNone = (testCase: LedgerCase) =>
        group.criterion.role === 'critical' || mustPassToday(testCase, input.today);
      const held = { ...group, cases: taken.filter(allowsNone) };
      unknowns.push(...sharedErrors(held));
      return [
        newFailure(inquiry, held),
        isObjective
          ? undefined
          : loss(
              inquiry,
              group,
              taken.filter((testCase) => !allowsNone(testCase)),
            ),
      ];
    });
  return { broken: faults.find(Boolean), unknown: unknowns[0], work: inquiry.takeWork() };
}

/** Undefined until it has been taken. Unlike in a gate, a crash of the current prompts stays a crash. */
function reader(inquiry: Inquiry, { suite, position }: Group) {
  return (testCase: LedgerCase, side: Side, sample: number): Mark | undefined =>
    inquiry.needVerdict({ suite, testCase, side, sample }, position) === Mark.none
      ? undefined
      : markOf(testCase[side][sample], position);
}

/** Where no failure is allowed, the target is never asked again, and a judge's flag is judged again as in a gate. */
function newFailure(inquiry: Inquiry, group: Group): string | undefined {
  const read = reader(inquiry, group);
  const differs = (testCase: LedgerCase, sample: number) => {
    const before = read(testCase, 'baseline', 0);
    return before !== undefined && before !== read(testCase, 'candidate', sample);
  };
  const failed = flagsOf(inquiry, group).find(
    ({ testCase, sample, status }) =>
      status !== 'cleared' && status !== 'pending' && differs(testCase, sample),
  );
  if (failed) return `It fails ${nameOf(group)} on case ${failed.testCase.id}, where no failure is allowed.`;
  const unknown = group.cases.find(
    (testCase) => read(testCase, 'candidate', 0) === Mark.error && differs(testCase, 0),
  );
  return (
    unknown &&
    `It could not be graded under ${nameOf(group)} on case ${unknown.id}, where no failure is allowed.`
  );
}

function sharedErrors(group: Group): string[] {
  const erred = ({ candidate, baseline }: LedgerCase) =>
    [candidate, baseline].every(([first]) => markOf(first, group.position) === Mark.error);
  return group.cases
    .filter(erred)
    .map(({ id }) => `Case ${id} could not be graded under ${nameOf(group)}, with either prompt.`);
}

/** A case is lost if the current prompts pass it and the candidate does not, twice over. */
function loss(inquiry: Inquiry, group: Group, taken: LedgerCase[]): string | undefined {
  const { regression, floor, threshold } = group.criterion;
  const read = reader(inquiry, group);
  const misses = (testCase: LedgerCase, sample: number) =>
    (read(testCase, 'candidate', sample) ?? Mark.pass) !== Mark.pass;
  const missed = taken.filter((testCase) => misses(testCase, 0));
  const bar = floor ?? threshold ?? 0;
  // Cases not yet taken count as passes, so that an early answer is the final one.
  const underBar = !atMost(bar, 1 - missed.length / group.cases.length);
  const tolerance = regression === 'off' ? Infinity : toleranceOf({ group, compared: group.cases.length });
  const tooMany = underBar ? 1 : Math.max(1, tolerance);
  if (missed.length < tooMany) return undefined;

  const passed = missed.filter((testCase) => read(testCase, 'baseline', 0) === Mark.pass);
  if (passed.length < tooMany) return undefined;
  const lost = passed.filter(
    (testCase) => misses(testCase, 1) && read(testCase, 'baseline', 1) === Mark.pass,
  );
  if (lost.length < tooMany) return undefined;
  const ids = listOf(
    lost.map(({ id }) => id),
    3,
  );
  return `It loses ${ids} under ${nameOf(group)}${underBar ? `, which is under its floor of ${percent(bar)}` : ''}.`;
}

/** A budget of latency or cost that the candidate breaks and the current prompts keep, each on the cases that it took. */
export function brokenBudget(candidate: GateInput, current: GateInput): string | undefined {
  const broken = (input: GateInput) =>
    budgetReasons(new Inquiry(input), null).filter(({ effect }) => effect === 'block');
  const before = broken(current);
  return broken(candidate).find(
    ({ kind, suite }) => !before.some((old) => old.kind === kind && old.suite === suite),
  )?.message;
}
