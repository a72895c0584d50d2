import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { canonicalJson } from '../../core/json.ts';
import type { PlannedSuite, Run, TrackedFile } from '../../core/run.ts';
import { readCaseRecords } from '../../store/cases.ts';
import { readContent } from '../../store/contents.ts';
import { findRun } from '../../store/runs.ts';
import type { Store } from '../../store/store.ts';
import { type WorkspaceOptions, withWorkspace } from '../workspace.ts';

/** What took part in one run and not, or differently, in the other. */
export interface RunDiff {
  from: string;
  to: string;
  settings: { name: string; before: unknown; after: unknown }[];
  /** Unified diffs. */
  files: { kind: 'prompt' | 'rubric'; name: string; patch: string }[];
  cases: { suite: string; added: string[]; removed: string[]; edited: string[] }[];
}

export function diffRuns(from: string, to: string, options: WorkspaceOptions = {}): Promise<RunDiff> {
  return withWorkspace(options, async ({ store }) => {
    const [a, b] = [await findRun(store, from), await findRun(store, to)];
    const rubrics = ({ plan }: Run) =>
      Object.fromEntries(plan.suites.flatMap((suite) => Object.entries(suite.rubrics)));
    const suites = ({ plan }: Run) => Object.fromEntries(plan.suites.map((suite) => [suite.name, suite]));
    const files: RunDiff['files'] = [];
    const cases: RunDiff['cases'] = [];

    const tracked = [
      {
        kind: 'prompt',
        changes: changed(a.plan.candidate.prompts, b.plan.candidate.prompts, ({ hash }) => hash),
      },
      { kind: 'rubric', changes: changed(rubrics(a), rubrics(b), ({ hash }) => hash) },
    ] as const;
    for (const { kind, changes } of tracked) {
      for (const { name, before, after } of changes)
        files.push({ kind, name, patch: await patchOf(store, before, after) });
    }
    for (const { name, before, after } of changed(suites(a), suites(b), ({ caseSet }) => caseSet)) {
      cases.push({ suite: name, ...(await caseChanges(store, before, after)) });
    }
    const settings = changed(settingsOf(a), settingsOf(b), canonicalJson).map(
      ({ name, before = null, after = null }) => ({ name, before, after }),
    );
    return { from: a.id, to: b.id, settings, files, cases };
  });
}

function changed<Value>(
  before: Record<string, Value>,
  after: Record<string, Value>,
  identity: (value: Value) => string,
) {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const identityOf = (value?: Value) => (value === undefined ? undefined : identity(value));
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((name) => ({ name, before: old.get(name), after: now.get(name) }))
    .filter(({ before, after }) => identityOf(before) !== identityOf(after));
}

function settingsOf({ git, plan: { candidate, judges, repeats, suites } }: Run): Record<string, unknown> {
  return {
    target: candidate.name,
    'target version': candidate.version.slice(0, 12),
    commit: git ? git.commit.slice(0, 12) + (git.dirty ? ' with uncommitted changes' : '') : undefined,
    model: candidate.model,
    repeats,
    ...Object.fromEntries([
      ...Object.entries(candidate.options ?? {}).map(([name, value]) => [`option ${name}`, value]),
      ...Object.entries(judges).map(([name, identity]) => [`judge model ${name}`, identity]),
      ...suites.flatMap(({ name, budgets, criteria }) => [
        [`budgets of ${name}`, budgets],
        ...criteria.map((criterion) => [
          `grading of ${name} / ${criterion.name}`,
          criterion.hash.slice(0, 12),
        ]),
      ]),
    ]),
  };
}

async function patchOf(store: Store, before?: TrackedFile, after?: TrackedFile): Promise<string> {
  const textOf = async (file?: TrackedFile) => (file ? readContent(store, file.hash) : '');
  const [from, to] = [before?.path ?? '/dev/null', after?.path ?? '/dev/null'];
  return createTwoFilesPatch(from, to, await textOf(before), await textOf(after), undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}

async function caseChanges(store: Store, before?: PlannedSuite, after?: PlannedSuite) {
  const recordsOf = async (suite?: PlannedSuite) =>
    suite ? readCaseRecords(store, suite.caseSet) : new Map<string, string>();
  const [old, now] = [await recordsOf(before), await recordsOf(after)];
  return {
    added: [...now.keys()].filter((id) => !old.has(id)),
    removed: [...old.keys()].filter((id) => !now.has(id)),
    edited: [...now].filter(([id, record]) => old.has(id) && old.get(id) !== record).map(([id]) => id),
  };
}
