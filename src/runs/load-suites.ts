import { resolve } from 'node:path';
import type { Case, RecordedCase } from '../core/case.ts';
import { UsageError } from '../core/errors.ts';
import { contentHash } from '../core/hash.ts';
import { named } from '../core/named.ts';
import type { PlannedSuite } from '../core/run.ts';
import { EDITED, type SignatureNote } from '../core/signature.ts';
import { listOf } from '../core/words.ts';
import { refuseStrandedCases } from '../project/cases/accepted-files.ts';
import { casesOfSuite } from '../project/cases/cases-of-suite.ts';
import type { Project } from '../project/load-project.ts';
import { loadRubric } from '../project/load-rubric.ts';
import type { Rubric } from '../project/rubric.ts';
import { readCaseSet } from '../store/cases.ts';
import { caseMatcher, questionsFor, vetCaseCriteria } from './case-criteria.ts';
import { castPatient } from './cast-patient.ts';
import { type OpenCriterion, openCriterion } from './open-criterion.ts';
import { refuseUngradableCases, refuseUnmatchedValues, refuseUnusedCriteria } from './refuse-gaps.ts';
import type { Suite, SuiteCase, SuiteCriterion } from './suite.ts';
import type { Workspace } from './workspace.ts';

export interface RubricCriterion extends OpenCriterion {
  /** The hash of the signature under which it gates. */
  signature?: string;
  /** It runs beside the signed criterion with the same id. */
  edited?: boolean;
}

export interface OpenRubric {
  rubric: Rubric;
  criteria: RubricCriterion[];
  signature?: SignatureNote;
}

export type RubricsOf = (suite: string) => Promise<OpenRubric[]>;

export interface SuiteCases extends Pick<Suite, 'patient' | 'readImage'> {
  cases: Case[];
}

/**
 * Loads each suite with its cases and graders, and refuses any that could pass by testing nothing. What a signed rubric
 * has lost is no fault of usage: the gate reports it.
 */
export async function loadSuites(
  workspace: Workspace,
  names: string[],
  rubricsOf = listedRubrics(workspace),
): Promise<Suite[]> {
  const { directory, config } = workspace.project;
  refuseStrandedCases(workspace.project);
  const unsigned = new Set<Rubric>();
  const suites: Suite[] = [];
  for (const name of new Set(names)) {
    const rubrics = await rubricsOf(name);
    for (const { rubric, signature } of rubrics) if (!signature) unsigned.add(rubric);
    suites.push(await loadSuite(workspace, name, rubrics));
  }

  // A shared rubric may have criteria meant for a suite that is not loaded.
  const elsewhere = Object.entries(config.suites).flatMap(([name, { rubrics }]) =>
    names.includes(name) ? [] : rubrics.map((path) => resolve(directory, path)),
  );
  for (const rubric of unsigned)
    if (!elsewhere.includes(resolve(directory, rubric.path))) refuseUnusedCriteria(rubric, suites);
  return suites;
}

/** The files that the configuration lists, each opened once. */
export function listedRubrics(workspace: Workspace): RubricsOf {
  const { directory, config } = workspace.project;
  const opened = new Map<string, OpenRubric>();
  return async (suite) => {
    const rubrics = new Set<OpenRubric>();
    for (const path of named(config.suites, suite, 'suite').rubrics) {
      const file = resolve(directory, path);
      const rubric = opened.get(file) ?? (await openRubric(workspace, await loadRubric(file, directory)));
      opened.set(file, rubric);
      rubrics.add(rubric);
    }
    return [...rubrics];
  };
}

export async function openRubric(workspace: Workspace, rubric: Rubric): Promise<OpenRubric> {
  const criteria = [];
  for (const source of rubric.criteria) criteria.push(await openCriterion(workspace, source));
  return { rubric, criteria };
}

/** The cases that the suite's own filters leave in, and its accepted ones. */
export async function loadSuiteCases(
  { project, models, signal }: Workspace,
  name: string,
): Promise<SuiteCases> {
  const spec = named(project.config.suites, name, 'suite');
  const place = placeOf(project, name);
  const { cases: inScope, source, images } = await casesOfSuite(project, name, signal);
  if (inScope.length > 0) refuseUnmatchedValues(spec.only ?? {}, source, place);
  return {
    cases: inScope,
    patient: await castPatient(models, inScope, place, spec.patient),
    async readImage({ hash }) {
      const read = images.get(hash);
      if (!read) throw new Error(`No case of suite "${name}" has the image ${hash}.`);
      return read();
    },
  };
}

/** A run's suites with this machine's rubrics and the stored cases, so that it needs none of their files. */
export async function storedSuites(
  workspace: Workspace,
  planned: PlannedSuite[],
  readImage: Suite['readImage'],
  rubricsOf = listedRubrics(workspace),
): Promise<Suite[]> {
  const { project, store, models } = workspace;
  const suites: Suite[] = [];
  for (const { name, aim, caseSet } of planned) {
    const declared = aim?.suite ?? name;
    const { patient: model } = named(project.config.suites, declared, 'suite');
    const items: RecordedCase[] = [];
    for await (const page of readCaseSet(store, caseSet)) items.push(...page);
    const cases = items.map((item) => item.case);
    const patient = await castPatient(models, cases, placeOf(project, declared), model);
    const suite = suiteOf(workspace, declared, await rubricsOf(declared), { cases, patient, readImage });
    // The store hides keys in a case's text, which would change a record that was worked out again.
    for (const [index, item] of suite.cases.entries()) item.record = items[index]?.record ?? item.record;
    suites.push({ ...suite, name, aim });
  }
  return suites;
}

function suiteOf(
  workspace: Workspace,
  name: string,
  rubrics: OpenRubric[],
  { cases, ...loaded }: SuiteCases,
): Suite {
  const { budgets = {}, columns } = named(workspace.project.config.suites, name, 'suite');
  const place = placeOf(workspace.project, name);
  const criteria = planCriteria(rubrics, cases, place);
  return {
    ...loaded,
    name,
    cases: withCriteria(cases, criteria),
    criteria,
    rubrics: rubrics.map(({ rubric }) => rubric),
    signatures: rubrics.flatMap(({ signature }) => signature ?? []),
    budgets,
    columns,
  };
}

export async function loadSuite(workspace: Workspace, name: string, rubrics: OpenRubric[]): Promise<Suite> {
  const place = placeOf(workspace.project, name);
  const suite = suiteOf(workspace, name, rubrics, await loadSuiteCases(workspace, name));
  await vetCaseCriteria(suite);
  if (!suite.cases.some((item) => item.criteria.length > 0 || suite.signatures.length > 0)) {
    throw new UsageError('No criterion applies to any of its cases.', {
      place,
      remedy:
        'Check its `rubrics`, and `only` and `except` there and in the suite, against the cases’ columns.',
    });
  }
  refuseUngradableCases(suite);
  return suite;
}

function placeOf({ configFile }: Project, suite: string): string {
  return `${configFile}, suite "${suite}"`;
}

function planCriteria(rubrics: OpenRubric[], cases: Case[], place: string): SuiteCriterion[] {
  if (new Set(rubrics.map(({ rubric }) => rubric.name)).size < rubrics.length) {
    throw new UsageError('Two of its rubrics have the same name.', {
      place,
      remedy: 'Give each rubric its own name.',
    });
  }
  const all = rubrics.flatMap(({ criteria }) => criteria);
  const optimizing = rubrics
    .flatMap(({ rubric }) => rubric.criteria)
    .filter(({ rules }) => rules.role === 'optimize')
    .map(({ id }) => id);
  if (optimizing.length > 1) {
    throw new UsageError(`It has several optimizing criteria: ${listOf(optimizing)}.`, {
      place,
      remedy: 'Keep `role: optimize` on one, and give the others a floor.',
    });
  }
  return all.map(({ signature, edited, ...criterion }) => {
    const { rubric, id, rules, spec } = criterion.source;
    const shared = all.some(({ source }) => source.id === id && source.rubric !== rubric);
    const asks = (testCase: Case) => questionsFor(criterion.source, testCase).length > 0;
    const kind = 'judge' in spec || ('fromCase' in spec && cases.some(asks)) ? 'judge' : 'check';
    const name = (shared ? `${rubric}/${id}` : id) + (edited ? EDITED : '');
    const { hash, measures } = criterion.grader;
    return {
      ...criterion,
      planned: {
        ...rules,
        name,
        rubric,
        kind,
        hash,
        ...('judge' in spec && criterion.servedAt && { servedAt: criterion.servedAt }),
        ...('fromCase' in spec && { fromCase: true as const }),
        ...(measures && { measures }),
        ...(signature && { signature }),
      },
    };
  });
}

export function withCriteria(cases: Case[], criteria: SuiteCriterion[]): SuiteCase[] {
  const matchers = criteria.map(({ source }) => caseMatcher(source));
  // Cases with the same criteria share one list.
  const lists = new Map<string, number[]>();
  return cases.map((testCase) => {
    const positions = matchers.flatMap((applies, position) => (applies(testCase) ? [position] : []));
    const shared = lists.get(String(positions)) ?? positions;
    lists.set(String(positions), shared);
    const { id, hash, subject, mustPass, knownFailing, segments } = testCase;
    const record = contentHash('case-record/1', [id, hash, subject, mustPass, knownFailing, segments]);
    return { case: testCase, record, criteria: shared };
  });
}
