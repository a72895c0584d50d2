import type { Grader } from '../grading/grader.ts';
import { openGrader } from '../grading/open-grader.ts';
import type { Criterion } from '../project/rubric.ts';
import { cacheScopeOf, servedAt } from './model-address.ts';
import type { Workspace } from './workspace.ts';

export interface OpenCriterion {
  source: Criterion;
  grader: Grader;
  cacheScope: string;
  servedAt?: string;
}

/** Its grader stays open until the workspace closes. */
export async function openCriterion(
  { project, models, onOutput, defer }: Workspace,
  source: Criterion,
): Promise<OpenCriterion> {
  const grader = await openGrader(source, { directory: project.directory, models, onOutput });
  defer(() => grader.close());
  // Cases that carry only checks need no judge, so its model may be missing.
  const { spec } = source;
  const model = 'model' in spec && Object.hasOwn(project.config.models, spec.model) ? spec.model : undefined;
  const address = model && servedAt(project, model);
  return { source, grader, cacheScope: cacheScopeOf(project, model), servedAt: address || undefined };
}
