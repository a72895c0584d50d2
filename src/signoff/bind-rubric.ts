import { UsageError } from '../core/errors.ts';
import { contentHash } from '../core/hash.ts';
import { named } from '../core/named.ts';
import { now } from '../core/time.ts';
import { refuseUndemonstrableFloors } from '../gate/undemonstrable-floors.ts';
import type { ProjectRubric } from '../project/project-rubrics.ts';
import type { Rubric } from '../project/rubric.ts';
import type { SignedRubric, SignedSuite } from '../project/schema/lock/signed.ts';
import { loadSuites, openRubric } from '../runs/load-suites.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import type { RubricBook } from './rubric-book.ts';
import { asJson } from './rubric-edits.ts';
import { enrolCases } from './signed-cases.ts';
import { modelToSign } from './signed-model.ts';

/** All that a signature would bind, as the project now stands. `reference` is a name or a path. */
export async function bindRubric(workspace: Workspace, book: RubricBook, reference: string) {
  const { rubric, signoff } = await signable(book, reference);
  const { opened, suites } = await suitesUnder(workspace, book, rubric);
  const bound = suites.map((suite) => bindSuite(workspace, suite, rubric));
  const content: SignedRubric = {
    name: rubric.name,
    path: rubric.path,
    description: rubric.description ?? null,
    signoff,
    criteria: opened.criteria.map(({ source: { id, spec, place }, grader: { hash } }) => ({
      id,
      spec: asJson(spec),
      hash,
      judge: 'judge' in spec ? modelToSign(workspace, spec.model, place) : null,
    })),
    suites: bound.map(({ suite }) => suite),
  };
  const at = now();
  return {
    rubric,
    content,
    rosters: bound.map(({ suite, tags }) => ({ digest: suite.roster, at, cases: tags })),
  };
}

/** Tells whether what is about to be signed is what somebody read. */
export function bindingVersion(content: SignedRubric): string {
  return contentHash('binding/1', content);
}

/** Its suites as they would run with this version of the rubric. It refuses what a run would refuse. */
export async function suitesUnder(workspace: Workspace, book: RubricBook, rubric: ProjectRubric) {
  const opened = await openRubric(workspace, rubric);
  const suites = await loadSuites(workspace, rubric.suites, async (suite) => [
    ...(await book.rubricsOf(suite)).filter((other) => other.rubric.name !== rubric.name),
    opened,
  ]);
  suites.forEach(refuseUndemonstrableFloors);
  return { opened, suites };
}

async function signable(book: RubricBook, reference: string) {
  const rubric = await book.writtenNamed((await book.find(reference))?.name ?? reference);
  const { signoff, path: place } = rubric;
  if (signoff === undefined) {
    throw new UsageError('It does not say who signs it.', {
      place,
      remedy: 'Add a line such as `signoff: clinician`.',
    });
  }
  if (rubric.suites.length === 0) {
    throw new UsageError('No suite uses it, so it would gate nothing.', {
      place,
      remedy: 'List it in a suite.',
    });
  }
  return { rubric, signoff };
}

function bindSuite(workspace: Workspace, { name, cases, patient }: Suite, { criteria }: Rubric) {
  const { agent = [], exceptAgents = [] } = named(workspace.project.config.suites, name, 'suite');
  const all = cases.map((item) => item.case);
  const { tags, ...enrolment } = enrolCases(all, criteria);
  const hash = all.find(({ simulator }) => simulator)?.simulator;
  const simulator =
    patient && hash ? { model: modelToSign(workspace, patient.name, `suite "${name}"`), hash } : null;
  const suite: SignedSuite = { name, agents: agent, exceptAgents, ...enrolment, simulator };
  return { suite, tags };
}
