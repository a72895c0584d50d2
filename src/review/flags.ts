import type { Overruling } from '../core/approvals.ts';
import type { PlannedCriterion } from '../core/criterion.ts';
import type { Opinion, ReviewCriterion } from '../core/label.ts';
import { Mark } from '../core/ledger.ts';
import { gradedTranscript } from '../core/result.ts';
import type { PlannedSuite, Run } from '../core/run.ts';
import { Rulings } from '../gate/decision/rulings.ts';
import { readLock } from '../project/lock.ts';
import { findCase } from '../runs/find-case.ts';
import type { Workspace } from '../runs/workspace.ts';
import { recordReveals } from '../store/labels.ts';
import { readFailing, readResult } from '../store/results.ts';
import { reviewerNamed } from '../store/reviewers.ts';
import { findRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { type BlindItem, blindItem } from './blind-item.ts';
import { caseItem, plannedKey } from './run-item.ts';
import { askedInRun } from './run-rubrics.ts';

/** One reply that did not pass one criterion. */
export interface Flag {
  suite: string;
  case: string;
  sample: number;
  criterion: PlannedCriterion;
  asked: ReviewCriterion;
  item: BlindItem;
  /** As it was first given. */
  verdict: Opinion;
  overruling: Overruling | null;
}

/** The flag at `offset`. The order ignores overrulings, so a place in it stays good. Its reader is no longer blind to it. */
export async function openFlag(
  { store, project }: Workspace,
  request: { run: string; reviewer: string; offset: number },
): Promise<{ total: number; flag: Flag | null }> {
  const run = await findRun(store, request.run);
  const places = await flaggedPlaces(store, run);
  const none = { total: places.length, flag: null };
  const place = places[request.offset];
  if (!place) return none;
  const { suite, caseId, sample, criterion, digest } = place;
  const { testCase } = await findCase(store, run, caseId, suite.name);
  const result = await readResult(store, run.id, { side: 'candidate', suite: suite.name, caseId, sample });
  const transcript = result && gradedTranscript(result);
  const verdict = result?.verdicts[suite.criteria.indexOf(criterion)];
  if (!transcript || !verdict) return none;

  const key = plannedKey(criterion);
  const item = caseItem(run, testCase, result, transcript);
  await recordReveals(store, [
    { item: item.id, criterion: key, reviewer: await reviewerNamed(store, request.reviewer) },
  ]);
  const rulings = new Rulings((await readLock(project.directory)).overrulings);
  const flag: Flag = {
    suite: suite.name,
    case: caseId,
    sample,
    criterion,
    asked: (await askedInRun(store, suite, criterion)) ?? { key, question: criterion.name, guidelines: [] },
    item: blindItem(item, [key]),
    verdict: { outcome: verdict.outcome, critique: verdict.critique, turn: verdict.turn },
    overruling: rulings.latest(testCase.hash, criterion.hash, digest) ?? null,
  };
  return { total: places.length, flag };
}

interface Place {
  suite: PlannedSuite;
  caseId: string;
  sample: number;
  criterion: PlannedCriterion;
  digest: string;
}

/** Critical ones first. Samples with the same reply are one flag, as one ruling covers them. A crash has no reply to rule on. */
async function flaggedPlaces(store: Store, { id, plan }: Run): Promise<Place[]> {
  const places = new Map<string, Place>();
  for (const { suite: name, caseId, sample, marks, digest } of await readFailing(store, id)) {
    const suite = plan.suites.find((each) => each.name === name);
    if (!suite || digest === null) continue;
    for (const [position, criterion] of suite.criteria.entries()) {
      if (marks[position] !== Mark.fail && marks[position] !== Mark.error) continue;
      const order = [
        Number(criterion.role !== 'critical'),
        Number(criterion.advisory),
        name,
        criterion.name,
        caseId,
        digest,
      ].join('\0');
      if (sample < (places.get(order)?.sample ?? Number.POSITIVE_INFINITY))
        places.set(order, { suite, caseId, sample, criterion, digest });
    }
  }
  return [...places.keys()].sort().flatMap((order) => places.get(order) ?? []);
}
