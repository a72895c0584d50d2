import { barFor } from '../../core/validation.ts';
import type { Criterion } from '../../project/rubric.ts';
import { openCriterion } from '../../runs/open-criterion.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { storedImages } from '../../store/cases.ts';
import { reviewCriterion } from '../review-criterion.ts';
import type { ConfiguredJudge } from './judge.ts';

export async function configuredJudge(workspace: Workspace, source: Criterion): Promise<ConfiguredJudge> {
  const { grader, cacheScope, servedAt } = await openCriterion(workspace, source);
  const call = { readImage: storedImages(workspace.store), signal: workspace.signal };
  return {
    kind: 'configured',
    criterion: reviewCriterion(source),
    bar: barFor(source.rules.role),
    hash: grader.hash,
    examples: ('judge' in source.spec && source.spec.examples) || [],
    cacheScope,
    servedAt,
    grade: ({ transcript, facts }, cache) => grader.grade(transcript, facts, { ...call, cache }),
  };
}
