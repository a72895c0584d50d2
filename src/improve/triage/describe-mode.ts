import { compareText, groupBy } from '../../core/collections.ts';
import {
  type BacklogItem,
  type CriterionFacts,
  type FailureKind,
  type FailureMode,
  type Fault,
  isBadReply,
  type Member,
  type RegressionCase,
  type Severity,
  SOURCES,
  type Tally,
  type Trend,
  type TriageBasis,
} from '../../core/triage.ts';
import { titleOf } from '../../core/triage-words.ts';
import { wilson } from '../../stats/intervals.ts';
import { overlapAtMost } from '../../stats/overlap-at-most.ts';
import { keywordsOf, textOf } from './wording.ts';

const EXAMPLES = 5;
const SEGMENTS = 6;
const AGENTS = 3;
/** For each direction, which makes 5% in all. */
const ALPHA = 0.025;

/** A mode as the backlog shows it. All its figures come from the members that are left, so an erasure shows at once. */
export function describeMode(
  mode: FailureMode,
  members: Member[],
  cases: RegressionCase[],
  basis: TriageBasis,
): BacklogItem {
  const { id, kind, criterion, rival, openedAt, closed, reopenedAt } = mode;
  const facts = basis.criteria[criterion];
  const current = members.filter(({ isCurrent }) => isCurrent);
  const counted = current.filter(({ source, period }) => source !== 'runs' || period === 'recent');
  const shown = counted.length > 0 ? counted : members;
  const question = facts?.question ?? '';
  const keywords = mode.isGeneral || mode.name ? [] : keywordsOf(members.map(textOf), question);
  return {
    id,
    kind,
    criterion,
    rival,
    name:
      mode.name ||
      (keywords.length > 0 ? `Critiques that say ${keywords.map((word) => `“${word}”`).join(', ')}` : null),
    title: titleOf(mode),
    question: rival ? '' : question,
    fault: faultOf(kind, facts),
    severity: severityOf(kind, shown, facts),
    status: closed ? 'closed' : counted.length === 0 ? 'quiet' : reopenedAt ? 'reopened' : 'open',
    openedAt,
    closed,
    reopenedAt,
    count: counted.length,
    confirmed: isBadReply(mode) ? counted.filter(({ expert }) => expert !== undefined).length : 0,
    ...figuresOf(mode, current, basis),
    segments: commonest(
      counted.flatMap(({ segments }) => segments),
      (segment) => segment.join('\n'),
    )
      .filter(({ count }) => count >= Math.max(Math.min(2, counted.length), counted.length / 5))
      .slice(0, SEGMENTS)
      .map(({ first: [name, value], count }) => ({ name, value, count })),
    agents: commonest(
      counted.flatMap(({ agent }) => agent ?? []),
      String,
    )
      .slice(0, AGENTS)
      .map(({ first: name, count }) => ({ name, count })),
    conflicts: facts?.conflicts ?? [],
    cases,
    examples: examplesOf(shown),
    withheld: shown.filter(({ isHeldOut }) => isHeldOut).length,
  };
}

function faultOf(kind: FailureKind, facts?: CriterionFacts): Fault {
  if (kind === 'failure' || kind === 'crash') return 'agent';
  const isGrading = kind === 'false-alarm' || kind === 'miss' || kind === 'no-verdict';
  return isGrading && facts?.isJudged !== false ? 'judge' : 'criteria';
}

/** Whatever lets a critical failure happen, or go unseen, is critical. */
function severityOf(kind: FailureKind, members: Member[], facts?: CriterionFacts): Severity {
  const doesHarm = kind === 'failure' || kind === 'miss' || kind === 'no-verdict';
  if (facts?.isCritical) return doesHarm ? 'critical' : 'high';
  if (kind === 'crash' || kind === 'uncovered') return 'high';
  return doesHarm && (facts?.needsSignoff || members.some(({ mustPass }) => mustPass)) ? 'high' : 'normal';
}

function figuresOf({ criterion }: FailureMode, current: Member[], { totals }: TriageBasis) {
  const tallies: Tally[] = [];
  const trends: Trend[] = [];
  for (const source of SOURCES) {
    const shareIn = (period: Member['period']) => {
      const count = current.filter((member) => member.source === source && member.period === period).length;
      // Grading goes on while triage reads.
      return { count, of: Math.max(count, totals[source][criterion]?.[period] ?? 0) };
    };
    const [recent, earlier] = [shareIn('recent'), shareIn('earlier')];
    const both = { count: recent.count + earlier.count, of: recent.of + earlier.of };
    const share = source === 'runs' ? recent : both;
    if (share.count > 0) tallies.push({ source, ...share, ...wilson(share.count, share.of) });
    // Reviews are chosen by people and by flags, so a change among them says nothing.
    if (source === 'review' || both.count === 0 || recent.of === 0 || earlier.of === 0) continue;
    const isLow = ({ count, of }: typeof both) => overlapAtMost(count, of, both.count, both.of) <= ALPHA;
    const direction = isLow(earlier) ? 'rising' : isLow(recent) ? 'falling' : 'unclear';
    trends.push({ direction, source, recent, earlier });
  }
  const trend = trends.find(({ direction }) => direction === 'rising') ?? trends[0] ?? null;
  return { tallies, trend };
}

/** Those with an expert's critique first, since a case can be made of them, and then the newest. */
function examplesOf(members: Member[]): BacklogItem['examples'] {
  const isReviewed = ({ expert }: Member) => Number(expert !== undefined);
  const ranked = members
    .filter(({ isHeldOut }) => !isHeldOut)
    .sort((a, b) => isReviewed(b) - isReviewed(a) || compareText(b.at ?? '', a.at ?? ''));
  return [...groupBy(ranked, ({ affinity }) => affinity).values()]
    .slice(0, EXAMPLES)
    .map(([first]) => first as Member)
    .map(({ origin, turn, critique, expert }) => ({ origin, turn, critique, expert }));
}

function commonest<Value>(
  values: Value[],
  keyOf: (value: Value) => string,
): { first: Value; count: number }[] {
  return [...groupBy(values, keyOf).values()]
    .map((same) => ({ first: same[0] as Value, count: same.length }))
    .sort((a, b) => b.count - a.count);
}
