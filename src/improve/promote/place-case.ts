// Finds a suite, and segments within it, in which a case is graded on what experts failed it on.
import { type Case, NO_SEGMENT, segmentName, segmentOf } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import { keepUsageError, UsageError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { CriterionKey } from '../../core/label.ts';
import { OPEN_QUESTION } from '../../core/review-words.ts';
import { scopeMatcher } from '../../core/segment-filter.ts';
import { EDITED } from '../../core/signature.ts';
import { listOf } from '../../core/words.ts';
import { criterionKey } from '../../project/rubric.ts';
import type { Suite, SuiteCriterion } from '../../runs/suite.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { openRubricBook } from '../../signoff/rubric-book.ts';
import { caseOf, withText } from '../drafts/draft-text.ts';
import type { NewDraft } from '../drafts/drafts.ts';
import { refuseMisfits } from '../drafts/refuse-misfits.ts';
import { suiteInForce } from '../drafts/suite-in-force.ts';

const DEFAULT_CATEGORY = 'production';

export interface Placed {
  segments: JsonObject;
  testCase: Case;
  /** Those that apply to it, and that should fail the faulty reply. */
  criteria: SuiteCriterion[];
}

const isOverall = (failed: CriterionKey[]) => failed.every((key) => key === OPEN_QUESTION.key);

/** The one asked for, or else the first that has most of the failed criteria. */
export async function chooseSuite(
  workspace: Workspace,
  failed: CriterionKey[],
  asked?: string,
): Promise<Suite> {
  if (asked !== undefined) return suiteInForce(workspace, asked);
  const book = await openRubricBook(workspace);
  const ranked = [];
  for (const name of Object.keys(workspace.project.config.suites)) {
    const keys = (await book.rubricsOf(name)).flatMap(({ criteria }) =>
      criteria.map(({ source }) => criterionKey(source)),
    );
    ranked.push({ name, shared: failed.filter((key) => keys.includes(key)).length });
  }
  const [best] = ranked.sort((a, b) => b.shared - a.shared);
  if (best && (best.shared > 0 || isOverall(failed))) return suiteInForce(workspace, best.name);
  throw new UsageError(`No suite is graded on ${listOf(failed)}, so the case could never fail.`, {
    remedy: 'Add that rubric to the `rubrics` of a suite.',
  });
}

/** Of the conversation's own segments, only its category and those that a criterion is limited by come along. */
export async function placeCase(
  workspace: Workspace,
  suite: Suite,
  draft: NewDraft,
  { failed, own, category }: { failed: CriterionKey[]; own: JsonObject; category?: string },
): Promise<Placed> {
  const wanted = suite.criteria.filter(
    ({ source, planned }) =>
      !planned.name.endsWith(EDITED) && (isOverall(failed) || failed.includes(criterionKey(source))),
  );
  const limits = wanted.flatMap(({ source: { spec } }) => Object.keys({ ...spec.only, ...spec.except }));
  const kept = Object.fromEntries(
    limits.map(segmentName).flatMap((name) => (Object.hasOwn(own, name) ? [[name, own[name] ?? null]] : [])),
  );
  const largestFirst = [...groupBy(suite.cases, (item) => segmentOf(item.case, 'category'))]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([name]) => name);
  const usual = [segmentOf({ segments: own }, 'category'), DEFAULT_CATEGORY].filter(
    (name) => name !== NO_SEGMENT,
  );

  let refusal: UsageError | undefined;
  for (const name of category === undefined ? [...usual, ...largestFirst] : [category]) {
    const segments = { ...kept, ...(name !== NO_SEGMENT && { category: name }) };
    const fields = { ...segments, ...draft.fields };
    const testCase = await caseOf(
      withText({ ...draft, fields, id: 'new', status: 'pending', createdAt: '', createdBy: '' }),
    );
    const criteria = wanted.filter(({ source }) => scopeMatcher(source.spec)(testCase));
    if (criteria.length === 0) continue;
    const misfit = await refuseMisfits(workspace, suite, [testCase]).catch(keepUsageError);
    if (!misfit) return { segments, testCase, criteria };
    refusal ??= misfit;
  }
  throw (
    refusal ??
    new UsageError(
      `Suite "${suite.name}" would not grade this case on ${listOf(failed)}, so it could never fail.`,
      {
        remedy:
          wanted.length > 0
            ? 'Choose a category that the criterion’s `only` and `except` allow.'
            : 'Choose another suite, or add that rubric to its `rubrics`.',
      },
    )
  );
}
