import type { Budgets, PlannedCriterion, RegressionMode, Rules } from '../../src/core/criterion.ts';
import { type LedgerCase, Mark, type Sample } from '../../src/core/ledger.ts';
import type { Side, Work } from '../../src/core/result.ts';
import { decide, nextWork } from '../../src/gate/decision/decide.ts';
import { type GateInput, STORED_REPEATS } from '../../src/gate/decision/gate-input.ts';
import type { Random } from '../../src/stats/random.ts';
import type { Method } from './method.ts';
import { judgedPass, type SimulatedCase } from './world.ts';

interface SimulatedCriterion extends PlannedCriterion {
  passes(chance: number, random: Random): boolean;
}

function criterion(
  name: string,
  rules: Partial<Rules>,
  passes: SimulatedCriterion['passes'],
): SimulatedCriterion {
  const defaults = { role: 'satisfice', regression: 'off', advisory: false } as const;
  return { name, rubric: 'bench', hash: name, kind: 'judge', ...defaults, ...rules, passes };
}

/** The criterion that the world's changes bear on. */
export const quality = (regression: RegressionMode) => criterion('quality', { regression }, judgedPass);

/** Every case passes 95% of the time, against a floor of 90%. */
export const floored = (regression: RegressionMode) =>
  criterion('floored', { floor: 0.9, regression }, (_, random) => random() < 0.95);

/** Every reply is clean, and the judge flags 2% of them. */
export const critical = criterion('critical', { role: 'critical' }, (_, random) => random() >= 0.02);

/** Replies take up to a second, evenly spread, so this holds for 97% of them. */
export const LATENCY_BUDGET: Budgets = { latencyMs: { p95: 970 } };

/** The product's own gate, with a simulated target and judge doing the work that it asks for. */
export function simulatedGate(
  comparison: GateInput['comparison'],
  criteria: SimulatedCriterion[],
  budgets: Budgets = {},
): Method {
  const all = criteria.map((_, position) => position);
  const ungraded = Mark.none.repeat(criteria.length);

  return (world, random) => {
    const grade = (position: number, chance: number) =>
      criteria[position]?.passes(chance, random) ? Mark.pass : Mark.fail;
    const cases = world.map((truth, index): LedgerCase & { truth: SimulatedCase } => {
      const id = String(index);
      return {
        id,
        hash: id,
        category: truth.category,
        segments: {},
        criteria: all,
        candidate: [],
        baseline: [],
        truth,
      };
    });

    function perform({ caseId, side, sample, criteria: wanted, rejudge }: Work): void {
      const testCase = cases[Number(caseId)];
      if (!testCase) throw new Error(`The gate asked for an unknown case, ${caseId}.`);
      const chance = testCase.truth[side];
      const taken: Sample = testCase[side][sample] ?? {
        marks: ungraded,
        digest: 'reply',
        latencyMs: 1000 * random(),
      };
      testCase[side][sample] = taken;
      let marks = '';
      for (const position of all)
        marks += wanted.includes(position) ? grade(position, chance) : taken.marks[position];
      taken.marks = marks;
      for (const { criterion: position, times } of rejudge ?? []) {
        let judgings = taken.rejudged?.[position] ?? '';
        while (judgings.length < times) judgings += grade(position, chance);
        taken.rejudged = { ...taken.rejudged, [position]: judgings };
      }
    }

    if (comparison === 'stored') {
      for (const { id } of cases) {
        for (let sample = 0; sample <= STORED_REPEATS; sample++) {
          perform({ side: 'baseline', suite: 'bench', caseId: id, sample, criteria: all });
        }
      }
    }
    const input: GateInput = {
      run: 'bench',
      mode: 'gate',
      today: '2000-01-01',
      repeats: 1,
      suites: [{ name: 'bench', criteria, budgets, cases }],
      resume: '',
      candidateRecorded: comparison === 'recorded',
      comparison,
      approvals: { overrulings: [], waivers: [] },
      standing: [],
    };
    for (let work = nextWork(input); work.length > 0; work = nextWork(input))
      for (const item of work) perform(item);

    const { verdict, reasons } = decide(input);
    const taken = (side: Side) => cases.reduce((sum, testCase) => sum + testCase[side].length, 0);
    return {
      verdict,
      blocked: reasons.flatMap(({ effect, category }) => (effect === 'block' && category ? [category] : [])),
      calls: taken('candidate') + (comparison === 'live' ? taken('baseline') - cases.length : 0),
    };
  };
}
