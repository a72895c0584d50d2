import type { Overruling } from '../../core/approvals.ts';
import type { Case } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import { ERASED } from '../../core/erasure.ts';
import { Mark } from '../../core/ledger.ts';
import { gradedTranscript, isCrash, type Result, transcriptOf } from '../../core/result.ts';
import type { PlannedSuite, Run } from '../../core/run.ts';
import { EDITED } from '../../core/signature.ts';
import { transcriptDigest } from '../../core/transcript.ts';
import type { Failure, Totals } from '../../core/triage.ts';
import { Rulings } from '../../gate/decision/rulings.ts';
import { scenarioOf } from '../../review/item-of.ts';
import { caseItem, plannedKey } from '../../review/run-item.ts';
import { readResultsAt } from '../../store/read-results.ts';
import { readSamples, type StoredSample } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { agentsOf, countIn, type Observation, segmentsOf } from './observation.ts';
import type { Review } from './read-reviews.ts';

export interface ChosenRun {
  run: Run;
  suite: PlannedSuite;
  period: Failure['period'];
}

/** For each target and suite, the latest run and the one before. Runs of part of a suite count only where there is no other. */
export function chooseRuns(newestFirst: Run[]): ChosenRun[] {
  const all = newestFirst
    .filter(({ status }) => status === 'finished')
    .flatMap((run) => run.plan.suites.map((suite) => ({ run, suite })));
  const series = groupBy(all, ({ run, suite }) => JSON.stringify([run.plan.candidate.name, suite.name]));
  return [...series.values()].flatMap((each) => {
    const whole = each.filter(({ run: { plan } }) => !plan.selection.where && !plan.selection.failingIn);
    return (whole.length > 0 ? whole.slice(0, 2) : each.slice(0, 1)).map(
      (chosen, age): ChosenRun => ({ ...chosen, period: age === 0 ? 'recent' : 'earlier' }),
    );
  });
}

/** The samples that did not pass, or that an expert ruled on. `shown` are the review items among the latest runs. */
export async function observeRuns(
  store: Store,
  chosen: ChosenRun[],
  reviews: Review[],
  overrulings: Overruling[],
) {
  const observations: Observation[] = [];
  const totals: Record<string, Totals> = {};
  const shown = new Set<string>();
  const byItem = new Map(reviews.map((review) => [review.item.id, review]));
  const overruled = new Rulings(overrulings);
  const ruledOn = new Set<string | undefined>([
    ...reviews.map(({ item }) => transcriptDigest(item.transcript)),
    ...overrulings.map(({ transcript }) => transcript),
  ]);

  for (const [run, suites] of groupBy(chosen, (each) => each.run)) {
    const screened = await screeningSamples(store, run);
    for (const { suite, period } of suites) {
      const samples = screened.get(suite.name) ?? [];
      countCases(totals, suite, samples, period);
      const wanted = samples.filter(
        ({ summary: { marks, digest } }) =>
          ruledOn.has(digest) || [...marks].some((mark) => mark !== Mark.pass && mark !== Mark.none),
      );
      for await (const [sample, { of, result }] of readResultsAt(store, run.id, wanted)) {
        const { digest } = sample.summary;
        const { record, case: testCase } = of;
        if (testCase.subject === ERASED) continue;
        const transcript = gradedTranscript(result);
        const review =
          ruledOn.has(digest) && transcript && byItem.get(caseItem(run, testCase, result, transcript).id);
        const rulings = new Map(review ? review.rulings : []);
        if (review && period === 'recent') shown.add(review.item.id);
        for (const criterion of suite.criteria) {
          const {
            outcome,
            reason = '',
            at = '',
          } = overruled.latest(testCase.hash, criterion.hash, digest) ?? {};
          if (outcome) rulings.set(plannedKey(criterion), { outcome, isSplit: false, critique: reason, at });
        }
        observations.push({
          ...observeResult(run, suite, testCase, result),
          occasion: `${run.plan.candidate.name} ${period}`,
          links: {
            run: run.id,
            record,
            item: review ? review.item.id : undefined,
          },
          source: 'runs',
          period,
          rulings,
        });
      }
    }
  }
  return { observations, totals, shown };
}

/** By suite. Confirmation samples are left out, as they are from a run's own rates. */
async function screeningSamples(store: Store, { id, plan }: Run): Promise<Map<string, StoredSample[]>> {
  const pages = [];
  for await (const page of readSamples(store, id))
    pages.push(page.filter(({ side, sample }) => side === 'candidate' && sample < plan.repeats));
  return groupBy(pages.flat(), ({ suite }) => suite);
}

function countCases(
  totals: Record<string, Totals>,
  { criteria }: PlannedSuite,
  samples: StoredSample[],
  period: Failure['period'],
): void {
  const keys = criteria.map(plannedKey);
  for (const own of groupBy(samples, ({ caseId }) => caseId).values()) {
    countIn(totals, '', period);
    for (const [position, key] of keys.entries())
      if (own.some(({ summary }) => (summary.marks[position] ?? Mark.none) !== Mark.none))
        countIn(totals, key, period);
  }
}

export const caseUnit = (suite: string, caseId: string, scenario: string) =>
  JSON.stringify([suite, caseId, scenario]);

export function observeResult(
  run: Run,
  suite: PlannedSuite,
  testCase: Pick<Case, 'segments'> & Partial<Case>,
  result: Result,
) {
  const { answer, caseId, sample } = result;
  const transcript = transcriptOf(answer);
  const scenario = scenarioOf(testCase);
  const verdicts: Observation['verdicts'] = new Map();
  for (const [position, criterion] of suite.criteria.entries()) {
    const verdict = result.verdicts[position];
    // A provider's outage is nobody's fault here, and an unsigned edit repeats the criterion beside it.
    const isOutage = answer.status === 'error' && verdict?.turn === undefined;
    if (!verdict || isOutage || isCrash(answer, verdict) || criterion.name.endsWith(EDITED)) continue;
    verdicts.set(plannedKey(criterion), {
      outcome: verdict.outcome,
      critique: verdict.critique,
      turn: verdict.turn,
    });
  }
  const isReplay = run.plan.regradeOf !== undefined || (transcript && transcript.origin !== 'live');
  return {
    unit: caseUnit(suite.name, caseId, scenario),
    scenario,
    origin: { kind: 'run', run: run.id, suite: suite.name, caseId, sample },
    at: isReplay ? null : run.createdAt,
    segments: [['suite', suite.name], ['target', run.plan.candidate.name], ...segmentsOf(testCase.segments)],
    mustPass: testCase.mustPass,
    agents: suite.aim ? [suite.aim.agent] : agentsOf(transcript),
    crash: answer.status === 'crashed' ? answer.message : undefined,
    verdicts,
  } satisfies Partial<Observation>;
}
