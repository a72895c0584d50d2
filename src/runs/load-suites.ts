import { resolve } from 'node:path';
import type { Case } from '../core/case.ts';
import { UsageError } from '../core/errors.ts';
import { bytesHash, contentHash } from '../core/hash.ts';
import { named } from '../core/named.ts';
import { scopeMatcher } from '../core/segment-filter.ts';
import { listOf } from '../core/words.ts';
import { openGrader } from '../grading/open-grader.ts';
import { loadCases } from '../project/cases/load-cases.ts';
import { loadRubric } from '../project/load-rubric.ts';
import type { Rubric } from '../project/rubric.ts';
import { castPatient } from './cast-patient.ts';
import { modelAddress } from './model-address.ts';
import { refuseUngradableCases, refuseUnmatchedValues, refuseUnusedCriteria } from './refuse-gaps.ts';
import type { Suite, SuiteCase, SuiteCriterion } from './suite.ts';
import type { Workspace } from './workspace.ts';

interface OpenRubric {
  rubric: Rubric;
  criteria: Omit<SuiteCriterion, 'planned'>[];
}

/** Loads each suite with its cases and graders, and refuses any that could pass by testing nothing. */
export async function loadSuites(workspace: Workspace, names: string[]): Promise<Suite[]> {
  const { directory, config } = workspace.project;
  const opened = new Map<string, OpenRubric>();
  const suites: Suite[] = [];
  for (const name of new Set(names)) {
    const rubrics = new Set<OpenRubric>();
    for (const path of named(config.suites, name, 'suite').rubrics) {
      const file = resolve(directory, path);
      const rubric = opened.get(file) ?? (await openRubric(workspace, path));
      opened.set(file, rubric);
      rubrics.add(rubric);
    }
    suites.push(await loadSuite(workspace, name, [...rubrics]));
  }

  // A shared rubric may have criteria meant for a suite that is not loaded.
  const elsewhere = Object.entries(config.suites).flatMap(([name, { rubrics }]) =>
    names.includes(name) ? [] : rubrics.map((path) => resolve(directory, path)),
  );
  for (const [file, { rubric }] of opened)
    if (!elsewhere.includes(file)) refuseUnusedCriteria(rubric, suites);
  return suites;
}

async function openRubric(
  { project, models, onOutput, defer }: Workspace,
  path: string,
): Promise<OpenRubric> {
  const rubric = await loadRubric(path, project.directory);
  const criteria = [];
  for (const source of rubric.criteria) {
    const grader = await openGrader(source, { directory: project.directory, models, onOutput });
    defer(() => grader.close());
    const address = 'judge' in source.spec ? modelAddress(project, source.spec.model) : '';
    criteria.push({ source, grader, cacheScope: bytesHash(address).slice(0, 8) });
  }
  return { rubric, criteria };
}

async function loadSuite(
  { project, models, signal }: Workspace,
  name: string,
  rubrics: OpenRubric[],
): Promise<Suite> {
  const spec = named(project.config.suites, name, 'suite');
  const place = `${project.configFile}, suite "${name}"`;
  const criteria = planCriteria(rubrics, place);
  const { cases, images } = await loadCases(spec.cases, spec.columns, project.directory, signal);
  const inScope = cases.filter(scopeMatcher(spec));
  const patient = await castPatient(models, inScope, place, spec.patient);
  const suite: Suite = {
    name,
    patient,
    cases: withCriteria(inScope, criteria),
    criteria,
    rubrics: rubrics.map(({ rubric }) => rubric),
    budgets: spec.budgets ?? {},
    columns: spec.columns,
    async readImage({ hash }) {
      const read = images.get(hash);
      if (!read) throw new Error(`No case of suite "${name}" has the image ${hash}.`);
      return read();
    },
  };
  if (!suite.cases.some((item) => item.criteria.length > 0)) {
    throw new UsageError('No criterion applies to any of its cases.', {
      place,
      remedy: 'Check `only` and `except`, in the suite and in its rubrics, against the cases’ columns.',
    });
  }
  refuseUnmatchedValues(spec.only ?? {}, cases, place);
  refuseUngradableCases(suite);
  return suite;
}

function planCriteria(rubrics: OpenRubric[], place: string): SuiteCriterion[] {
  if (new Set(rubrics.map(({ rubric }) => rubric.name)).size < rubrics.length) {
    throw new UsageError('Two of its rubrics have the same name.', {
      place,
      remedy: 'Give each rubric its own name.',
    });
  }
  const all = rubrics.flatMap(({ criteria }) => criteria);
  const optimizing = all
    .filter(({ source }) => source.rules.role === 'optimize')
    .map(({ source }) => source.id);
  if (optimizing.length > 1) {
    throw new UsageError(`It has several optimizing criteria: ${listOf(optimizing)}.`, {
      place,
      remedy: 'Keep `role: optimize` on one, and give the others a floor.',
    });
  }
  return all.map((criterion) => {
    const { rubric, id, rules, spec } = criterion.source;
    const shared = all.some((other) => other !== criterion && other.source.id === id);
    const kind = 'judge' in spec ? 'judge' : 'check';
    const name = shared ? `${rubric}/${id}` : id;
    return { ...criterion, planned: { ...rules, name, rubric, kind, hash: criterion.grader.hash } };
  });
}

function withCriteria(cases: Case[], criteria: SuiteCriterion[]): SuiteCase[] {
  const matchers = criteria.map(({ source }) => scopeMatcher(source.spec));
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
