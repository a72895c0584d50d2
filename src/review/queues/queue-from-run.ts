import { groupBy } from '../../core/collections.ts';
import { UsageError } from '../../core/errors.ts';
import type { Draw, Queue, QueueEntry } from '../../core/label.ts';
import { named } from '../../core/named.ts';
import { OPEN_QUESTION } from '../../core/review-words.ts';
import type { Run } from '../../core/run.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { listQueues } from '../../store/queues.ts';
import { readResultsAt } from '../../store/read-results.ts';
import { findRun } from '../../store/runs.ts';
import { batches, inTransaction, type Store } from '../../store/store.ts';
import { populationName, runItem } from '../run-item.ts';
import { addToQueue } from './add-to-queue.ts';
import { createQueue } from './create-queue.ts';
import { type Candidate, runCandidates } from './run-candidates.ts';
import { type RunCriterion, runCriteria } from './run-criteria.ts';
import { spread } from './spread.ts';

export interface QueueRequest {
  run: string;
  name?: string;
  size: number;
  /** By default every judged criterion. None makes it an open-ended pass. */
  criteria?: string[];
  suites?: string[];
  /** The segments to spread it across. By default `category`. */
  by?: string[];
  reviewersPerItem: number;
}

export interface Drawn {
  candidate: Candidate;
  draw: Draw;
}

/** One way to choose among a run's cases. Each candidate has at least one of the criteria. */
export type DrawFromRun = (from: {
  run: Run;
  criteria: RunCriterion[];
  candidates: Candidate[];
  size: number;
}) => Promise<Drawn[]>;

/** Starts a queue with the first reply of each case that is drawn. */
export async function queueFromRun(
  workspace: Workspace,
  request: QueueRequest,
  drawFrom: DrawFromRun = drawAcrossSegments,
): Promise<{ queue: Queue; items: number }> {
  const run = await findRun(workspace.store, request.run);
  if (run.status === 'running')
    throw new UsageError(`Run ${run.id} is still running.`, { remedy: 'Wait for it to finish.' });
  const byName = Object.fromEntries(run.plan.suites.map((suite) => [suite.name, suite]));
  const suites = request.suites?.map((name) => named(byName, name, 'suite')) ?? run.plan.suites;
  const isOpen = request.criteria?.length === 0;
  const criteria = isOpen ? [] : await runCriteria(workspace, suites, request.criteria);
  if (!isOpen && criteria.length === 0) {
    throw new UsageError('No criterion of this run has a judge.', {
      remedy: 'Start an open-ended pass with --open, or name a check with --criterion.',
    });
  }
  const keys = criteria.map(({ key }) => key);
  const candidates = (await runCandidates(workspace.store, run, request.by ?? ['category']))
    .map((candidate) => ({
      ...candidate,
      criteria: isOpen ? [OPEN_QUESTION.key] : keys.filter((key) => candidate.criteria.includes(key)),
    }))
    .filter(
      (candidate) => candidate.criteria.length > 0 && suites.some(({ name }) => name === candidate.suite),
    );
  const drawn = await drawFrom({ run, criteria, candidates, size: request.size });

  const title = run.name ?? `${run.plan.candidate.name}, ${run.createdAt.slice(0, 10)}`;

  return inTransaction(workspace.store, async (store) => {
    const queue = await createQueue(
      { store },
      {
        name: request.name ?? (await freeName(store, isOpen ? `First look at ${title}` : title)),
        criteria: criteria.map(({ isReworded: _, ...asked }) => asked),
        reviewersPerItem: request.reviewersPerItem,
      },
    );
    let items = 0;
    for (const batch of batches(drawn, 2000))
      items += await addToQueue(store, queue, await entriesOf(store, run, batch, criteria));
    if (items > 0) return { queue, items };
    throw new UsageError(`Run ${run.id} has no reply to label under these criteria.`, {
      remedy: 'Choose another run, or other criteria.',
    });
  });
}

async function drawAcrossSegments({ run, candidates, size }: Parameters<DrawFromRun>[0]): Promise<Drawn[]> {
  const groups = groupBy(candidates, ({ group }) => group);
  return spread([...groups.values()], size, Math.random).map(({ member, chance }) => ({
    candidate: member,
    draw: { kind: 'random', population: populationName(run, member.suite), chance },
  }));
}

async function entriesOf(
  store: Store,
  run: Run,
  drawn: Drawn[],
  asked: RunCriterion[],
): Promise<QueueEntry[]> {
  const entries = [];
  const keys = drawn.map(({ candidate, draw }) => ({
    ...candidate,
    draw,
    side: 'candidate' as const,
    sample: 0,
  }));
  for await (const [{ draw, criteria }, { of, result }] of readResultsAt(store, run.id, keys)) {
    const found = runItem(run, of.case, result);
    if (!found) continue;
    for (const { key, isReworded } of asked) if (isReworded) delete found.verdicts[key];
    entries.push({ ...found, draw, criteria });
  }
  return entries;
}

async function freeName(store: Store, stem: string): Promise<string> {
  const taken = new Set((await listQueues(store)).map(({ name }) => name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} (${number})`;
  return name;
}
