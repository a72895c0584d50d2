import {
  type CaseCriterion,
  caseCriterionText,
  pointsOf,
  possiblePoints,
} from '../../core/case-criterion.ts';
import type { Verdict } from '../../core/result.ts';
import { addUsage } from '../../core/transcript.ts';

/** Sums of fractions such as 0.1 + 0.2 are not exact. */
const ROUNDING = 1e-12;

export interface Answered {
  criterion: CaseCriterion;
  /** `pass` means met, even where that is bad. */
  verdict: Verdict;
}

const isMet = ({ criterion, verdict }: Answered) => (verdict.outcome === 'pass') !== (criterion.not ?? false);
const isOpen = ({ verdict }: Answered) => verdict.outcome === 'error';
/** A group may fail on one member while another is unanswered. */
const isUnscored = ({ criterion, verdict }: Answered) =>
  verdict.outcome === 'error' ||
  ('group' in criterion && verdict.value === undefined && possiblePoints(criterion.group) > 0);
const isFault = (each: Answered) => !isOpen(each) && isMet(each) !== pointsOf(each.criterion) > 0;

/**
 * One verdict for a list of criteria. Its value is the points earned over the positive points, which penalties can
 * take below zero. A list with an unanswered criterion has no value, and cannot pass.
 */
export function rollUp(answered: Answered[], minScore: number | undefined): Verdict {
  const [faults, open] = [answered.filter(isFault), answered.filter(isOpen)];
  const isWhole = !answered.some(isUnscored);
  const value = isWhole ? scoreOf(answered) : undefined;
  const fails =
    minScore === undefined ? faults.length > 0 : value !== undefined && value < minScore - ROUNDING;
  const outcome = fails ? 'fail' : isWhole ? 'pass' : 'error';
  const ordered = new Set([...(fails ? faults : open), ...faults, ...open, ...answered]);

  const head = [
    `${answered.length - faults.length - open.length} of ${answered.length} as wanted`,
    open.length > 0 && `${open.length} unanswered`,
    value !== undefined && `score ${Number(value.toFixed(3))}`,
    minScore !== undefined && `${minScore} needed`,
  ];
  const verdicts = Array.from(ordered, ({ verdict }) => verdict);
  const usages = verdicts.flatMap(({ usage }) => usage ?? []);
  const judge = verdicts.find((verdict) => verdict.judge)?.judge;
  const turn = fails ? faults[0]?.verdict.turn : undefined;
  return {
    outcome,
    critique: [`${head.filter(Boolean).join(', ')}.`, ...Array.from(ordered, lineOf)].join('\n\n'),
    ...(value !== undefined && { value }),
    ...(turn !== undefined && { turn }),
    ...(usages.length > 0 && { usage: usages.reduce(addUsage) }),
    ...(judge && { judge }),
  };
}

function scoreOf(answered: Answered[]): number | undefined {
  const possible = possiblePoints(answered.map(({ criterion }) => criterion));
  const earned = answered.reduce((sum, each) => sum + pointsOf(each.criterion) * shareOf(each), 0);
  return possible > 0 ? earned / possible : undefined;
}

/** A group earns the share of its points that its members scored. */
function shareOf(each: Answered): number {
  const { criterion, verdict } = each;
  return ('group' in criterion && !criterion.not ? verdict.value : undefined) ?? Number(isMet(each));
}

function lineOf(each: Answered): string {
  const { criterion, verdict } = each;
  const mark = isOpen(each) ? '?' : isFault(each) ? '✗' : '✓';
  const asked = 'group' in criterion ? { ...criterion, name: criterion.name ?? 'group' } : criterion;
  const answer = 'judge' in criterion && !isOpen(each) ? (verdict.outcome === 'pass' ? 'Yes. ' : 'No. ') : '';
  return `${mark} ${caseCriterionText(asked)} → ${answer}${verdict.critique.replace(/\n+/g, '\n    ')}`;
}
