import { UsageError } from '../core/errors.ts';
import { scopeMatcher } from '../core/segment-filter.ts';
import type { Grader } from '../grading/grader.ts';
import type { GraderSetting } from '../grading/method.ts';
import { openGrader } from '../grading/open-grader.ts';
import { loadRubric } from '../project/load-rubric.ts';
import type { Criterion } from '../project/rubric.ts';

export interface GuardCriterion {
  /** Its id, or `rubric/id` where two rubrics share the id. */
  name: string;
  source: Criterion;
  applies: ReturnType<typeof scopeMatcher>;
  grader: Grader;
}

/** Roles, floors and sign-off bear on releases, not here: a rubric protects patients before it is signed. */
export async function openCriteria(paths: string[], setting: GraderSetting): Promise<GuardCriterion[]> {
  const rubrics = await Promise.all(paths.map((path) => loadRubric(path, setting.directory)));
  const sources = rubrics.flatMap(({ criteria }) => criteria);
  const opened: GuardCriterion[] = [];
  try {
    for (const source of sources) {
      const { rubric, id, spec } = source;
      const name = sources.some((other) => other !== source && other.id === id) ? `${rubric}/${id}` : id;
      const grader = await openGrader(source, setting);
      opened.push({ name, source, applies: scopeMatcher(spec), grader });
      refuseUnanswerable(source, grader);
    }
    return opened;
  } catch (error) {
    await closeCriteria(opened);
    throw error;
  }
}

export async function closeCriteria(criteria: GuardCriterion[]): Promise<void> {
  await Promise.all(criteria.map(({ grader }) => grader.close()));
}

function refuseUnanswerable({ id, spec, place }: Criterion, { needs }: Grader): void {
  const readsGuard = 'check' in spec && spec.check.guard;
  if (needs.length === 0 && !readsGuard) return;
  const lack = readsGuard ? 'the guard’s own ruling' : 'an expected value';
  throw new UsageError(`"${id}" needs ${lack}, which a draft does not have.`, {
    place,
    remedy: 'Move it to a rubric that only suites use.',
  });
}
