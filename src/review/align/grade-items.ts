import { UsageError } from '../../core/errors.ts';
import type { Item, Opinion } from '../../core/label.ts';
import { count } from '../../core/words.ts';
import type { Calls } from '../../runs/calls.ts';
import type { ConfiguredJudge } from './judge.ts';
import type { Graded, Labelled } from './labelled.ts';

export async function opinionOf(calls: Calls, judge: ConfiguredJudge, item: Item): Promise<Opinion> {
  const { outcome, critique, turn } = await calls.cached(judge.cacheScope, item, (cache) =>
    judge.grade(item, cache),
  );
  return { outcome, critique, turn };
}

/** Rejects where most verdicts are errors: an outage must neither fail a judge nor spend a look. */
export async function gradeItems(calls: Calls, judge: ConfiguredJudge, rows: Labelled[]): Promise<Graded[]> {
  const graded = await calls.map(rows, async (row) => ({
    ...row,
    verdict: await opinionOf(calls, judge, row.item),
  }));
  const errors = graded.filter(({ verdict }) => verdict.outcome === 'error');
  if (errors.length * 2 <= rows.length) return graded;
  throw new UsageError(
    `The judge gave no verdict on ${errors.length} of ${count(rows.length, 'item')}, so nothing was recorded. ${errors[0]?.verdict.critique}`,
    {
      place: judge.criterion.key,
      remedy: 'Check its model and run this again. The verdicts so far are kept.',
    },
  );
}
