import { rollUpText } from '../../core/case-criterion.ts';
import type { RegressionMode } from '../../core/criterion.ts';
import { keepUsageError, NotFoundError, UsageError } from '../../core/errors.ts';
import { bytesHash } from '../../core/hash.ts';
import { asText } from '../../core/json.ts';
import { filterText } from '../../core/segment-filter.ts';
import type { Criterion } from '../../project/rubric.ts';
import type { SignedRubric } from '../../project/schema/lock/signed.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { bindingVersion, bindRubric } from '../bind-rubric.ts';
import { signedRubric } from '../open-signed.ts';
import { openRubricBook } from '../rubric-book.ts';
import { type RubricStanding, rubricStanding } from '../rubric-standing.ts';
import { modelText } from '../signed-model.ts';
import { signatureOf } from '../trust.ts';
import { checkWords } from './check-words.ts';
import type { CriterionDraft } from './criterion-draft.ts';
import { draftOfCriterion, sharedGuidelines } from './edit-rubric.ts';

export interface PlainCriterion {
  id: string;
  description: string | null;
  draft: CriterionDraft;
  /** A check in sentences, and as it is written. Null for a judge. */
  check: { words: string[]; exact: string } | null;
  examples: { input: string; reply: string; critique: string; verdict: 'pass' | 'fail' }[];
  demonstrate: boolean;
  regression: RegressionMode;
  /** As in `category is dose or refill`. */
  only: string | null;
  except: string | null;
}

/** What a signature would bind besides the criteria. */
export interface Binding {
  /** Changes with any of it, criteria included. */
  version: string;
  suites: { name: string; cases: number; agents: string[]; patient: string | null }[];
  judges: { model: string; criteria: string[] }[];
}

export interface PlainRubric {
  standing: RubricStanding;
  description: string | null;
  guidelines: string[];
  criteria: PlainCriterion[];
  /** Null where only the lock has the rubric, which then cannot be edited. */
  file: { revision: string; signoff: string | null; guards: string[] } | null;
  /** Or why it cannot be signed. */
  binding: Binding | { problem: string };
}

/** A rubric as its file now reads, for someone who reads no YAML. It calls no model. */
export async function readRubric(workspace: Workspace, name: string): Promise<PlainRubric> {
  const book = await openRubricBook(workspace);
  const file = (await book.written()).find((each) => each.name === name);
  // From the same reading of the file as the criteria below, so that the version is that of what is shown.
  const bound = file && (await bindRubric(workspace, book, name).catch(keepUsageError));
  const signature = file ? undefined : signatureOf(book.trust, name);
  const rubric = signature ? signedRubric(signature.act.rubric) : await book.writtenNamed(name);
  const standing = (await rubricStanding(workspace)).rubrics.find((each) => each.rubric === name);
  if (!standing)
    throw new NotFoundError(`Rubric "${name}" was just renamed.`, { remedy: 'Go back to the list.' });
  const guidelines = sharedGuidelines(rubric);
  return {
    standing,
    description: rubric.description ?? null,
    guidelines,
    criteria: rubric.criteria.map((criterion) => plainCriterion(criterion, guidelines)),
    file: file
      ? { revision: bytesHash(file.source), signoff: file.signoff ?? null, guards: file.guards }
      : null,
    binding:
      bound && !(bound instanceof UsageError)
        ? bindingOf(bound.content)
        : { problem: bound?.message ?? 'The configuration no longer names its file.' },
  };
}

function plainCriterion(criterion: Criterion, shared: string[]): PlainCriterion {
  const { id, spec, rules } = criterion;
  const examples = ('judge' in spec && spec.examples) || [];
  return {
    id,
    description: spec.description ?? null,
    draft: draftOfCriterion(criterion, shared),
    check: plainCheck(spec),
    examples: examples.map((each) => ({
      ...each,
      input: asText(each.input ?? ''),
      reply: asText(each.reply),
    })),
    demonstrate: rules.demonstrate ?? false,
    regression: rules.regression,
    only: filterText(spec.only ?? {}) || null,
    except: filterText(spec.except ?? {}) || null,
  };
}

function plainCheck(spec: Criterion['spec']): PlainCriterion['check'] {
  if ('judge' in spec) return null;
  const [words, exact] =
    'check' in spec
      ? [checkWords(spec.check), spec.check]
      : [[rollUpText(spec.fromCase)], { fromCase: spec.fromCase }];
  return { words, exact: JSON.stringify(exact, null, 2) };
}

function bindingOf(content: SignedRubric): Binding {
  const judged = content.criteria.flatMap(({ id, judge }) => (judge ? { id, model: modelText(judge) } : []));
  return {
    version: bindingVersion(content),
    suites: content.suites.map(({ name, cases, agents, simulator }) => ({
      name,
      cases,
      agents,
      patient: simulator && modelText(simulator.model),
    })),
    judges: [...new Set(judged.map(({ model }) => model))].map((model) => ({
      model,
      criteria: judged.filter((each) => each.model === model).map(({ id }) => id),
    })),
  };
}
