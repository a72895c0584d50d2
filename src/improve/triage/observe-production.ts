import { groupBy } from '../../core/collections.ts';
import type { Conversation } from '../../core/conversation.ts';
import { earlier } from '../../core/time.ts';
import { readConversations } from '../../store/conversations.ts';
import { batches, type Store } from '../../store/store.ts';
import { conversationsNotPassing, readVerdictsOf } from '../../store/triage-sources.ts';
import { agentsOf, type Observation, periodAt, segmentsOf, type Window } from './observation.ts';
import { lastRuledAt, type Review } from './read-reviews.ts';

const PAGE = 200;

/** The conversations that did not pass, or were reviewed. */
export async function observeProduction(
  store: Store,
  reviews: Review[],
  window: Window,
): Promise<Observation[]> {
  const reviewed = groupBy(reviews, ({ item: { origin } }) =>
    origin.kind === 'conversation' ? origin.conversation : undefined,
  );
  const ids = new Set([
    ...(await conversationsNotPassing(store, window.from)),
    ...[...reviewed.keys()].flatMap((id) => id ?? []),
  ]);
  const observations: Observation[] = [];
  for (const page of batches([...ids], PAGE)) {
    const verdictsOf = groupBy(await readVerdictsOf(store, page), ({ conversation }) => conversation);
    for (const conversation of await readConversations(store, page)) {
      const { id, endedAt, changedAt, segments, transcript } = conversation;
      const own = reviewed.get(id) ?? [];
      const isWithin = endedAt >= window.from;
      if (!isWithin && !own.some((review) => lastRuledAt(review) >= window.from)) continue;
      const verdicts = new Map(verdictsOf.get(id)?.map((verdict) => [verdict.criterion, verdict]));
      observations.push({
        unit: id,
        occasion: '',
        scenario: id,
        origin: { kind: 'conversation', conversation: id },
        links: { conversation: id },
        source: isWithin ? 'production' : 'review',
        period: periodAt(endedAt, window),
        // A sender's clock may be ahead of ours.
        at: earlier(endedAt, changedAt),
        segments: segmentsOf(segments),
        agents: agentsOf(transcript),
        verdicts,
        rulings: rulingsOn(conversation, own, verdicts),
      });
    }
  }
  return observations;
}

/** A conversation may have gone on since it was reviewed. A fail still stands, but a pass says nothing of later replies. */
function rulingsOn(
  { transcript }: Conversation,
  reviews: Review[],
  verdicts: Observation['verdicts'],
): Observation['rulings'] {
  const kept: Observation['rulings'] = new Map();
  const repliesIn = ({ item }: Review) => item.transcript.turns.length;
  for (const review of reviews.toSorted((a, b) => repliesIn(a) - repliesIn(b))) {
    for (const [criterion, ruling] of review.rulings) {
      const verdict = verdicts.get(criterion);
      const lastAtFault =
        verdict?.outcome === 'fail' ? (verdict.lastTurn ?? transcript.turns.length - 1) : -1;
      const stands = ruling.outcome === 'fail' || lastAtFault < repliesIn(review);
      if (stands && kept.get(criterion)?.outcome !== 'fail') kept.set(criterion, ruling);
    }
  }
  return kept;
}
