import { NO_SEGMENT, segmentName, segmentOf } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import type { Conversation } from '../../core/conversation.ts';
import type { Corrected } from '../../core/corrected.ts';
import type { Rate } from '../../core/decision.ts';
import type { CriterionKey, Draw } from '../../core/label.ts';
import { named } from '../../core/named.ts';
import type { Outcome } from '../../core/result.ts';
import { correctRate, type LabelledMember } from '../../review/corrected/correct-rate.ts';
import { readReviewed } from '../../review/references.ts';
import { reviewCriterion } from '../../review/review-criterion.ts';
import { wilson } from '../../stats/intervals.ts';
import { readConversations } from '../../store/conversations.ts';
import {
  countVerdicts,
  type VerdictCount,
  type VerdictScope,
  verdictsWithin,
} from '../../store/online-counts.ts';
import { deferredDays } from '../../store/online-samples.ts';
import type { Store } from '../../store/store.ts';
import { PRODUCTION } from './draw-for-review.ts';
import type { Monitor, MonitoredCriterion } from './open-monitors.ts';
import { conversationItem } from './production-queue.ts';

export interface ProductionRates {
  /** One for each value of the segment, or one named `all`. Errors count against a rate. */
  rates: (Rate & { segment: string; corrected: Corrected | null })[];
  /** Empty when grouped by a segment. */
  days: (Rate & { day: string })[];
  /** Days that are left out until the budget has caught up with them, since their first hours alone would mislead. */
  unfinishedDays: string[];
  /** Conversations that are left out because another version of the criterion graded them. */
  otherVersions: number;
}

type Member = LabelledMember & Pick<Conversation, 'segments'> & { chance: number };

/**
 * A criterion's pass rate among the conversations that started from the day `from` until before the day `to`. Each
 * stands for 1 / its chance of being graded.
 */
export async function productionRates(
  { store, monitors }: { store: Store; monitors: Monitor[] },
  {
    criterion: key,
    from,
    to,
    source,
    by: column,
  }: { criterion: CriterionKey; from: string; to: string; source?: string; by?: string },
): Promise<ProductionRates> {
  const all = Object.fromEntries(
    monitors.flatMap(({ criteria }) => criteria.map((each) => [each.key, each])),
  );
  const criterion = named(all, key, 'monitored criterion');
  const sampling = criterion.critical ? [] : monitors.filter(({ criteria }) => criteria.includes(criterion));
  const deferred = (await Promise.all(sampling.map(({ name }) => deferredDays(store, name)))).flat();
  const exceptDays = [...new Set(deferred)].filter((day) => day >= from && day < to).sort();
  const by = column && segmentName(column);
  const scope = { criterion: key, from, to, exceptDays, source, by };

  const stored = await countVerdicts(store, scope);
  const counts = stored.filter(({ judge }) => judge === criterion.grader.hash);
  const members = groupBy(await labelledMembers(store, criterion, scope), (member) =>
    by ? segmentOf(member, by) : 'all',
  );
  const inOrder = (nameOf: (count: VerdictCount) => string) =>
    [...groupBy(counts, nameOf)].sort(([a], [b]) => a.localeCompare(b));
  return {
    rates: inOrder(({ group }) => (by ? group.trim() || NO_SEGMENT : 'all')).map(([segment, own]) => ({
      segment,
      ...rateOf(own),
      corrected: correctedOf(criterion, own, members.get(segment) ?? []),
    })),
    days: by ? [] : inOrder(({ group }) => group).map(([day, own]) => ({ day, ...rateOf(own) })),
    unfinishedDays: exceptDays,
    otherVersions: sumOf(stored, 'conversations') - sumOf(counts, 'conversations'),
  };
}

function sumOf(
  counts: VerdictCount[],
  field: 'conversations' | 'weight' | 'squares',
  outcome?: Outcome,
): number {
  return counts.reduce(
    (sum, count) => sum + ((outcome ?? count.outcome) === count.outcome ? count[field] : 0),
    0,
  );
}

const byOutcome = (value: (outcome: Outcome) => number) => ({
  pass: value('pass'),
  fail: value('fail'),
  error: value('error'),
});

/** Makes the weights add up to Kish's effective sample size. */
const scaleOf = (counts: VerdictCount[]) => sumOf(counts, 'weight') / sumOf(counts, 'squares');

function rateOf(counts: VerdictCount[]): Rate {
  const size = scaleOf(counts) * sumOf(counts, 'weight');
  const rate = sumOf(counts, 'weight', 'pass') / sumOf(counts, 'weight');
  return {
    cases: sumOf(counts, 'conversations'),
    ...byOutcome((outcome) => sumOf(counts, 'conversations', outcome)),
    rate,
    ...wilson(rate * size, size),
  };
}

function correctedOf({ key, grader }: MonitoredCriterion, counts: VerdictCount[], members: Member[]) {
  const scale = scaleOf(counts);
  // Rounding must not hide that a whole stratum was labelled.
  const sizes = byOutcome((outcome) => scale * sumOf(counts, 'weight', outcome) * (1 - 1e-9));
  const population = { name: PRODUCTION, criterion: key, judge: grader.hash, sizes };
  const weighted = members.map((member) => ({ ...member, copies: scale / member.chance }));
  const corrected = correctRate(population, weighted);
  if (corrected || sizes.error === 0) return corrected;

  // Errors are too rare for a random draw to meet one. They count against the rate, and the interval allows that they passed.
  const answered = correctRate(
    { ...population, sizes: { ...sizes, error: 0 }, unanswered: sizes.error },
    weighted,
  );
  const share = sumOf(counts, 'weight', 'error') / sumOf(counts, 'weight');
  return answered && { ...answered, upper: Math.min(1, answered.upper + share) };
}

/** A label counts only while its conversation reads as it did to the reviewer. */
async function labelledMembers(
  store: Store,
  criterion: MonitoredCriterion,
  scope: VerdictScope,
): Promise<Member[]> {
  const references = await readReviewed(store, reviewCriterion(criterion.source));
  const byItem = new Map(references.map((reference) => [reference.item, reference]));
  // The scenario of a conversation's item is the conversation's id.
  const verdicts = await verdictsWithin(store, scope, [
    ...new Set(references.map(({ scenario }) => scenario)),
  ]);
  const current = new Map(
    verdicts.filter(({ judge }) => judge === criterion.grader.hash).map((each) => [each.conversation, each]),
  );
  return (await readConversations(store, [...current.keys()])).flatMap((conversation) => {
    const reference = byItem.get(conversationItem(conversation).id);
    const verdict = current.get(conversation.id);
    if (!reference || !verdict) return [];
    const { outcome, draws } = reference;
    return {
      outcome,
      draws: asOneDraw(draws),
      stratum: verdict.outcome,
      chance: verdict.chance,
      segments: conversation.segments,
    };
  });
}

/** The daily draws together are one sample of the period. Two monitors draw by the same lots, so the wider counts. */
function asOneDraw(draws: Draw[]): Draw[] {
  const chances = draws.flatMap((draw) =>
    draw.kind === 'random' && draw.population.startsWith(PRODUCTION) ? draw.chance : [],
  );
  return chances.length > 0 ? [{ kind: 'random', population: PRODUCTION, chance: Math.max(...chances) }] : [];
}
