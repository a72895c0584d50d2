import { groupBy } from '../../core/collections.ts';
import type { Run } from '../../core/run.ts';
import { readResult } from '../../store/results.ts';
import { batches, type Store } from '../../store/store.ts';
import { readQueuedVerdicts } from '../../store/triage-sources.ts';
import { agentsOf, type Observation, periodAt, segmentsOf, type Window } from './observation.ts';
import { caseUnit, observeResult } from './observe-runs.ts';
import { lastRuledAt, type Review } from './read-reviews.ts';

/** Reviewed transcripts of older runs, and imported ones. */
export async function observeReviews(
  store: Store,
  reviews: Review[],
  runs: Run[],
  window: Window,
): Promise<Observation[]> {
  const runsById = new Map(runs.map((run) => [run.id, run]));
  const observations: Observation[] = [];
  for (const page of batches(reviews.filter((review) => lastRuledAt(review) >= window.from))) {
    const ids = page.map(({ item }) => item.id);
    const queued = groupBy(await readQueuedVerdicts(store, ids), ({ item }) => item);
    for (const review of page) {
      const { id, scenario, origin, transcript, facts } = review.item;
      observations.push({
        unit: origin.kind === 'run' ? caseUnit(origin.suite, origin.caseId, scenario) : id,
        scenario,
        origin: { kind: 'item', item: id },
        at: null,
        segments: segmentsOf(facts.segments),
        agents: agentsOf(transcript),
        verdicts: new Map(queued.get(id)?.map((verdict) => [verdict.criterion, verdict])),
        ...(await asItsRunHasIt(store, review, runsById)),
        occasion: id,
        links: { item: id },
        source: 'review',
        period: periodAt(lastRuledAt(review), window),
        rulings: review.rulings,
      });
    }
  }
  return observations;
}

async function asItsRunHasIt(store: Store, { item: { origin, facts } }: Review, runs: Map<string, Run>) {
  if (origin.kind !== 'run') return undefined;
  const run = runs.get(origin.run);
  const suite = run?.plan.suites.find(({ name }) => name === origin.suite);
  const result = run && (await readResult(store, run.id, { ...origin, side: 'candidate' }));
  return suite && result && observeResult(run, suite, { ...facts, segments: facts.segments ?? {} }, result);
}
