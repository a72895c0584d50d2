import type { Role } from '../../core/criterion.ts';
import { UsageError } from '../../core/errors.ts';
import type { ReviewCriterion } from '../../core/label.ts';
import { isTag } from '../../core/review-words.ts';
import { findTag, roleOf, tagCriterion, withOther } from '../../core/taxonomy.ts';
import { findCriterion, projectRubrics } from '../../project/project-rubrics.ts';
import type { Criterion } from '../../project/rubric.ts';
import { openTagger } from '../../runs/open-tagger.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { reviewCriterion } from '../review-criterion.ts';
import { configuredJudge } from './configured-judge.ts';
import type { ConfiguredJudge } from './judge.ts';
import { tagJudge } from './tag-judge.ts';

/** A criterion or a tag, which experts can label and a judge can be measured on. */
export interface Judged {
  criterion: ReviewCriterion;
  role: Role;
  open(): Promise<ConfiguredJudge>;
}

/** Those named, checks too, or else every criterion that has a judge and every tag. */
export async function chooseJudged(workspace: Workspace, names: string[]): Promise<Judged[]> {
  const rubrics = await projectRubrics(workspace.project);
  if (names.length === 0) {
    const criteria = rubrics.flatMap(({ criteria }) => criteria).filter(({ spec }) => 'judge' in spec);
    const tags = workspace.project.config.tags ? await judgedTags(workspace) : [];
    return [...criteria.map((source) => judgedCriterion(workspace, source)), ...tags];
  }
  const sources = new Set(names.filter((name) => !isTag(name)).map((name) => findCriterion(rubrics, name)));
  const tags = names.some(isTag) ? await judgedTags(workspace, names.filter(isTag)) : [];
  return [...[...sources].map((source) => judgedCriterion(workspace, source)), ...tags];
}

export async function findJudged(workspace: Workspace, name: string): Promise<Judged> {
  return (await chooseJudged(workspace, [name]))[0] as Judged;
}

function judgedCriterion(workspace: Workspace, source: Criterion): Judged {
  if ('fromCase' in source.spec) {
    throw new UsageError(
      `"${source.id}" asks each case its own questions, so it has no one judge to validate.`,
      { remedy: 'Move a question that many cases share into the rubric, and validate that.' },
    );
  }
  return {
    criterion: reviewCriterion(source),
    role: source.rules.role,
    open: () => configuredJudge(workspace, source),
  };
}

async function judgedTags(workspace: Workspace, keys?: string[]): Promise<Judged[]> {
  const tagger = await openTagger(workspace);
  const tags = keys
    ? [...new Set(keys)].map((key) => findTag(tagger, key.slice('tag:'.length)))
    : withOther(tagger);
  return tags.map((tag) => ({
    criterion: tagCriterion(tag),
    role: roleOf(tag),
    open: async () => tagJudge(workspace, tagger, tag),
  }));
}
