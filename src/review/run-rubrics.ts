import type { PlannedCriterion } from '../core/criterion.ts';
import type { ReviewCriterion } from '../core/label.ts';
import type { PlannedSuite } from '../core/run.ts';
import { parseRubric } from '../project/load-rubric.ts';
import { criterionKey, type Rubric } from '../project/rubric.ts';
import { readContent } from '../store/contents.ts';
import type { Store } from '../store/store.ts';
import { reviewCriterion } from './review-criterion.ts';
import { plannedKey } from './run-item.ts';

/** As they read when the run was made. */
export function runRubrics(store: Store, suites: PlannedSuite[]): Promise<Rubric[]> {
  const files = new Map(suites.flatMap((suite) => Object.entries(suite.rubrics)));
  return Promise.all(
    [...files.values()].map(async ({ hash, path }) => parseRubric(await readContent(store, hash), path)),
  );
}

/** As the run asked it. Undefined for a signed criterion that had been deleted from its file, and gated all the same. */
export async function askedInRun(
  store: Store,
  suite: PlannedSuite,
  criterion: PlannedCriterion,
): Promise<ReviewCriterion | undefined> {
  const written = (await runRubrics(store, [suite])).flatMap(({ criteria }) => criteria);
  const source = written.find((each) => criterionKey(each) === plannedKey(criterion));
  return source && reviewCriterion(source);
}
