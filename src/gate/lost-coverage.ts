import type { Budgets, Rules } from '../core/criterion.ts';
import type { Reason } from '../core/decision.ts';
import { count, listOf } from '../core/words.ts';
import type { Config } from '../project/schema/config.ts';
import { aimedNames, declaredName } from '../runs/aim-suites.ts';
import type { Suite } from '../runs/suite.ts';

/** What is known of a suite as the other commit, the baseline or a stored run had it. */
export interface EarlierSuite {
  name: string;
  caseIds: string[];
  criteria: (Partial<Rules> & { name: string })[];
  budgets?: Budgets;
}

const REGRESSION_ORDER = ['off', 'tolerant', 'strict'];

/** Deleting a case or easing a rule is the easiest way past a gate, so a reviewer has to see it. */
export function lostCoverage(before: EarlierSuite[], suites: Suite[], declared: Config['suites']): Reason[] {
  return before.flatMap((earlier) => {
    const { name } = earlier;
    const suite = suites.find((today) => today.name === name);
    if (!suite && isOnlyLeftOut(name, suites, declared)) return [];
    const kept = new Set(suite?.cases.map((item) => item.case.id));
    const gone = [...new Set(earlier.caseIds)].filter((id) => !kept.has(id)).sort();
    const eased = [...easedCriteria(earlier, suite), ...easedBudgets(earlier.budgets, suite?.budgets)];
    const warn = (kind: string, news: string, loss: string): Reason => ({
      kind,
      effect: 'warning',
      suite: name,
      message: `Suite "${name}" ${news}.`,
      remedy: `Check that this was meant: ${loss}.`,
    });
    return [
      gone.length > 0 &&
        warn(
          'removed',
          `has lost ${count(gone.length, 'case')}: ${listOf(gone, 50)}`,
          'nothing tests them any more',
        ),
      // A suite that is gone needs saying only once.
      eased.length > 0 &&
        (suite !== undefined || gone.length === 0) &&
        warn('eased', `asks less than before: ${listOf(eased, 50)}`, 'the verdict follows today’s rules'),
    ].filter((reason) => reason !== false);
  });
}

function easedCriteria({ criteria }: EarlierSuite, suite: Suite | undefined): string[] {
  return criteria.flatMap(({ name, role, advisory, floor = 0, threshold = 0, regression = 'off' }) => {
    const now = suite?.criteria.find(({ planned, source }) =>
      [planned.name, source.id, `${source.rubric}/${source.id}`].includes(name),
    )?.planned;
    if (!now) return `"${name}" is gone`;
    if (advisory === false && now.advisory) return `"${name}" is now advisory`;
    if (now.role === 'critical') return [];
    const compares = REGRESSION_ORDER.indexOf(now.regression) >= REGRESSION_ORDER.indexOf(regression);
    return [
      ...(role === 'critical' ? [`"${name}" is no longer critical`] : []),
      ...((now.floor ?? 0) < floor ? [`"${name}" has a lower floor`] : []),
      ...((now.threshold ?? 0) < threshold ? [`"${name}" has a lower threshold`] : []),
      ...(compares || role === 'critical' ? [] : [`"${name}" has regression: ${now.regression}`]),
    ];
  });
}

function easedBudgets(before: Budgets = {}, now: Budgets = {}): string[] {
  const limitsOf = ({ latencyMs, costPerCase }: Budgets): Record<string, number | undefined> => ({
    ...latencyMs,
    costPerCase,
  });
  return Object.entries(limitsOf(before)).flatMap(([name, limit = Infinity]) =>
    (limitsOf(now)[name] ?? Infinity) > limit ? `the ${name} budget is looser` : [],
  );
}

/** The suite still exists, though this run does not take it. */
function isOnlyLeftOut(name: string, suites: Suite[], declared: Config['suites']): boolean {
  const own = declaredName(declared, name);
  const spec = Object.hasOwn(declared, own) ? declared[own] : undefined;
  const graph = suites.find(({ aim }) => aim)?.aim?.graph;
  if (!spec?.agent) return spec !== undefined;
  return graph ? aimedNames(own, spec, graph).includes(name) : own !== name;
}
