import { keepUsageError, UsageError } from '../core/errors.ts';
import { canonicalJson } from '../core/json.ts';
import { parseRubric } from '../project/load-rubric.ts';
import { LOCK_FILE } from '../project/lock.ts';
import type { Criterion, Rubric } from '../project/rubric.ts';
import type { SignedCriterion, SignedRubric } from '../project/schema/lock/signed.ts';
import type { OpenRubric, RubricCriterion } from '../runs/load-suites.ts';
import { type OpenCriterion, openCriterion } from '../runs/open-criterion.ts';
import type { Workspace } from '../runs/workspace.ts';
import { type RubricEdit, rubricEdits } from './rubric-edits.ts';
import { modelText, signedModel } from './signed-model.ts';
import { noteOf, type Signature } from './statement.ts';

export interface RubricInForce extends OpenRubric {
  /** As the lock has it. */
  signed: Rubric;
  edits: RubricEdit[];
  /** Why a criterion cannot run as it was signed, a sentence for each. */
  obstacles: string[];
}

/** The signed content, read as a rubric's file would be. Its criteria gate. */
export function signedRubric({ name, path, description, signoff, criteria }: SignedRubric): Rubric {
  const specs = Object.fromEntries(criteria.map(({ id, spec }) => [id, spec]));
  const source = JSON.stringify(
    { name, description: description ?? undefined, signoff, criteria: specs },
    null,
    2,
  );
  const place = `${LOCK_FILE}, signed rubric "${name}"`;
  const rubric = parseRubric(source, place);
  return { ...rubric, path, criteria: rubric.criteria.map((each) => ({ ...advisory(each, false), place })) };
}

/** Opens the signed criteria, and beside them as advisory whatever the file now grades differently. */
export async function openSigned(
  workspace: Workspace,
  signature: Signature,
  written: Rubric | undefined,
): Promise<RubricInForce> {
  const content = signature.act.rubric;
  const signed = signedRubric(content);
  const edits = written ? rubricEdits(signed, written) : [fileGone(content)];
  const criteria: RubricCriterion[] = [];
  const obstacles: string[] = [];

  for (const bound of content.criteria) {
    const source = signed.criteria.find(({ id }) => id === bound.id);
    if (!source) continue;
    const opened = await openCriterion(workspace, source).catch(keepUsageError);
    if (opened instanceof UsageError) {
      obstacles.push(`"${bound.id}" cannot be opened: ${opened.message}`);
      continue;
    }
    const change = changeTo(workspace, opened, bound);
    if (change) obstacles.push(change);
    criteria.push(
      change ? { ...opened, source: advisory(source, true) } : { ...opened, signature: signature.hash },
    );
  }

  for (const source of written?.criteria ?? []) {
    const edit = edits.find(({ criterion }) => criterion === source.id);
    if (!edit) continue;
    const opened = await openCriterion(workspace, advisory(source, true)).catch(keepUsageError);
    // A broken edit must not stop the signed version.
    if (opened instanceof UsageError) {
      edit.text += ` As edited, it cannot run: ${opened.message}`;
      continue;
    }
    // Where only a floor or role differs, the verdicts would be the same ones again.
    if (criteria.some(({ grader }) => grader.hash === opened.grader.hash)) continue;
    criteria.push({ ...opened, edited: criteria.some((other) => other.source.id === source.id) });
  }
  return { rubric: written ?? signed, signature: noteOf(signature), criteria, signed, edits, obstacles };
}

function advisory(criterion: Criterion, is: boolean): Criterion {
  return { ...criterion, rules: { ...criterion.rules, advisory: is } };
}

/** The wording is the signed one, so a different hash comes from the code, the model, or Countersign itself. */
function changeTo(
  workspace: Workspace,
  { source, grader }: OpenCriterion,
  bound: SignedCriterion,
): string | undefined {
  const { id, spec, place } = source;
  const judge = 'judge' in spec ? signedModel(workspace, spec.model, place) : null;
  if (canonicalJson(judge) !== canonicalJson(bound.judge))
    return `"${id}" was signed with the judge ${modelText(bound.judge)}, and now has ${modelText(judge)}.`;
  if (grader.hash === bound.hash) return undefined;
  return judge
    ? `This version of Countersign words its prompt to the judge of "${id}" differently from the version that it was signed under.`
    : `The code or schema behind the check "${id}" has changed.`;
}

function fileGone({ path }: SignedRubric): RubricEdit {
  const text = 'The configuration no longer names a file with this rubric.';
  return { criterion: null, field: 'file', before: path, after: null, text };
}
