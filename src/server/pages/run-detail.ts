import type { LedgerCase } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { calledSides, type PlannedTarget, type Run, type TrackedFile } from '../../core/run.ts';
import { cellsBy, rateOf } from '../../gate/decision/cells.ts';
import { columnsOf } from '../../gate/decision/groups.ts';
import { openStoredRun } from '../../gate/stored-run.ts';
import { valueAtRow } from '../../runs/scorecard/coded.ts';
import { segmentColumn } from '../../runs/scorecard/parts.ts';
import { readRosters } from '../../runs/scorecard/read.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readContent } from '../../store/contents.ts';
import { readReport } from '../../store/reports.ts';
import { findRun } from '../../store/runs.ts';
import type { Output, Parsed, TrackedText } from '../api/types.ts';
import { criterionRates } from './run-list.ts';
import { groupableSegments, requireGroupable } from './segments.ts';

export async function runDetail(workspace: Workspace, query: Parsed<'run'>): Promise<Output<'run'>> {
  const { store } = workspace;
  const run = await findRun(store, query.run);
  const report = run.status === 'running' ? undefined : await readReport(store, run.id);
  const { cells, suites } = report ?? (await resultsSoFar(workspace, run));
  return {
    run,
    report: report ?? null,
    cells,
    criteria: criterionRates(run.plan, suites),
    segments: groupableSegments(await readRosters(store, run)),
    hasBaseline: calledSides(run.plan).includes('baseline'),
  };
}

async function resultsSoFar(workspace: Workspace, run: Run) {
  const { input } = await openStoredRun(workspace, run);
  const suites = input.suites.map((suite) => ({
    suite: suite.name,
    criteria: columnsOf(suite).map((column) => ({
      criterion: column.criterion.name,
      ...rateOf(column, 'candidate', input.repeats),
    })),
  }));
  return { suites, cells: cellsBy(input, 'category') };
}

export async function regroupedCells(workspace: Workspace, query: Parsed<'cells'>): Promise<Output<'cells'>> {
  const { input, scorecards } = await openStoredRun(workspace, await findRun(workspace.store, query.run));
  const segment = requireGroupable(
    scorecards.map(({ roster }) => roster),
    query.by,
  );
  const suites = scorecards.map(({ roster, ledger }) => {
    const column = segmentColumn(roster, segment);
    const labelled = column.values.map(() => new Map<LedgerCase, LedgerCase>());
    const cases = ledger.cases.map((testCase, row) => {
      const alike = labelled[column.codes[row] ?? 0];
      const known = alike?.get(testCase);
      if (known) return known;
      const made = { ...testCase, segments: { [segment]: valueAtRow(column, row) } };
      alike?.set(testCase, made);
      return made;
    });
    return { ...ledger, cases };
  });
  return { segment, cells: cellsBy({ ...input, suites }, segment) };
}

export async function runFiles({ store }: Workspace, query: Parsed<'files'>): Promise<Output<'files'>> {
  const { candidate, against, suites } = (await findRun(store, query.run)).plan;
  const listed = (kind: TrackedText['kind'], side: Side | null, files: Record<string, TrackedFile>) =>
    Object.entries(files).map(([name, file]) => ({ kind, name, side, ...file }));
  const other: Partial<PlannedTarget> = against && 'target' in against ? against.target : {};
  const rubrics = new Map(
    suites.flatMap((suite) => listed('rubric', null, suite.rubrics)).map((file) => [file.path, file]),
  );
  const files = [
    ...listed('prompt', 'candidate', candidate.prompts),
    ...listed('prompt', 'baseline', other.prompts ?? {}),
    ...rubrics.values(),
  ];
  return {
    items: await Promise.all(
      files.map(async (file) => ({ ...file, text: await readContent(store, file.hash) })),
    ),
  };
}
