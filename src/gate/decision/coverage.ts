import type { Reason } from '../../core/decision.ts';
import { count, listOf } from '../../core/words.ts';
import { type Comparison, isCompared } from './comparisons.ts';
import { comparedCases, comparesReplays } from './flips.ts';
import type { Group } from './groups.ts';
import type { Inquiry } from './inquiry.ts';
import { mustPassToday } from './must-pass.ts';
import { toleranceOf } from './test-regressions.ts';
import { ACCEPT_BASELINE, idsOf, oncePerCase } from './wording.ts';

/** What the decision could not look at, and where its evidence is weaker. */
export function coverageReasons(inquiry: Inquiry, comparisons: Comparison[]): Reason[] {
  return [
    ...(couldBlock(inquiry, comparisons) ? [] : [nothingGates(inquiry)]),
    ...ungated(inquiry),
    ...uncompared(inquiry, comparisons),
    ...(comparisons.length > 0 ? weakerComparison(inquiry) : []),
  ];
}

function hasAbsoluteRule({ criterion: { advisory, role, floor, threshold } }: Group): boolean {
  return !advisory && Boolean(role === 'critical' || floor || threshold);
}

function couldBlock({ input, suites, groups }: Inquiry, comparisons: Comparison[]): boolean {
  return (
    groups.some(hasAbsoluteRule) ||
    comparisons.some((comparison) => comparison.compared > toleranceOf(comparison)) ||
    suites.some(
      ({ cases, budgets: { latencyMs = {}, costPerCase } }) =>
        cases.length > 0 && (Object.keys(latencyMs).length > 0 || costPerCase !== undefined),
    ) ||
    groups.some(
      ({ criterion, cases }) =>
        !criterion.advisory && cases.some((testCase) => mustPassToday(testCase, input.today)),
    )
  );
}

function nothingGates({ input, groups }: Inquiry): Reason {
  const sign = groups.some(({ criterion }) => criterion.advisory)
    ? 'Have the rubric signed with `countersign sign`, give'
    : 'Give';
  return {
    kind: 'nothing-gates',
    effect: input.mode === 'gate' || groups.length === 0 ? 'inconclusive' : 'warning',
    message:
      'Nothing here could have blocked: no critical criterion, floor, threshold, budget, must-pass case or comparison gates these cases.',
    remedy: `${sign} a criterion a floor or \`role: critical\`, or compare with \`countersign gate --against\` or a baseline from ${ACCEPT_BASELINE}.`,
  };
}

function ungated({ input, groups }: Inquiry): Reason[] {
  const namesOf = (among: Group[]) => [...new Set(among.map(({ criterion }) => criterion.name))].sort();
  const warn = (kind: string, names: string[], why: string, remedy: string): Reason[] => {
    const message = `${count(names.length, 'criterion', 'criteria')} ${why}: ${listOf(names)}.`;
    return names.length > 0 ? [{ kind, effect: 'warning', message, remedy }] : [];
  };
  const idle = groups.filter(
    (group) =>
      !group.criterion.advisory &&
      !hasAbsoluteRule(group) &&
      (input.comparison === 'none' || !isCompared(group.criterion)),
  );
  return [
    ...warn(
      'advisory',
      namesOf(groups.filter(({ criterion }) => criterion.advisory)),
      'cannot block until signed',
      'Have the rubric signed with `countersign sign`.',
    ),
    ...warn(
      'ungated',
      namesOf(idle),
      'had no floor and no comparison, so nothing gated the rate',
      `Set a floor, or compare with \`countersign gate --against\` or a baseline from ${ACCEPT_BASELINE}.`,
    ),
  ];
}

function uncompared({ input, suites }: Inquiry, comparisons: Comparison[]): Reason[] {
  const reasonFor = (suite: string, cells: Comparison[], effect: Reason['effect']): Reason[] => {
    if (cells.length === 0) return [];
    const cases = oncePerCase(
      cells.flatMap(({ group }) => {
        const compared = new Set(comparedCases(input, group));
        return group.cases.filter((testCase) => !compared.has(testCase)).map(({ id }) => ({ id, sample: 0 }));
      }),
    );
    const names = cells.map(({ group }) => `${group.category} under "${group.criterion.name}"`);
    const message =
      effect === 'warning'
        ? `${count(cases.length, 'new or edited case')} of ${suite} had no baseline, and faced only the absolute rules (${idsOf(cases)}).`
        : `The baseline is missing or stale for every case in ${count(cells.length, 'cell')} of ${suite}: ${listOf(names, 5)}.`;
    const kind = effect === 'warning' ? 'uncompared' : 'no-baseline';
    return [{ kind, effect, message, remedy: `Update the baseline with ${ACCEPT_BASELINE}.`, suite, cases }];
  };
  return suites.flatMap((suite) => {
    const short = comparisons.filter(
      ({ group, compared }) => group.suite === suite && compared < group.cases.length,
    );
    return [
      ...reasonFor(
        suite.name,
        short.filter(({ compared }) => compared === 0),
        'inconclusive',
      ),
      ...reasonFor(
        suite.name,
        short.filter(({ compared }) => compared > 0),
        'warning',
      ),
    ];
  });
}

function weakerComparison({ input }: Inquiry): Reason[] {
  const fresh = !comparesReplays(input);
  if (fresh && input.comparison === 'live') return [];
  const message = fresh
    ? 'A stored baseline is a weaker comparison: a change of provider or judge looks like a regression, and small losses are missed.'
    : 'Recorded replies are a weaker comparison: nothing could be run again, so it takes at least 5 lost cases in a cell to block.';
  const remedy = 'Where both versions can run, use `countersign gate --against`.';
  return [{ kind: 'weaker-comparison', effect: 'warning', message, remedy }];
}
