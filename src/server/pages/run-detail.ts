import type { LedgerCase } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { calledSides, type PlannedTarget, type TrackedFile } from '../../core/run.ts';
import { cellsBy, rateOf } from '../../gate/decision/cells.ts';
import { columnsOf } from '../../gate/decision/groups.ts';
import { openStoredRun } from '../../gate/stored-run.ts';
import { correctedRates } from '../../review/corrected/corrected-rates.ts';
import { valueAtRow } from '../../runs/scorecard/coded.ts';
import { segmentColumn } from '../../runs/scorecard/parts.ts';
import { readRosters } from '../../runs/scorecard/read.ts';
import { groupableSegments, requireGroupable } from '../../runs/scorecard/segments.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readContent } from '../../store/contents.ts';
import { readReport } from '../../store/reports.ts';
import { findRun } from '../../store/runs.ts';
import type { Output, Parsed, TrackedText } from '../api/types.ts';
import { criterionRates } from './run-list.ts';

export async function runDetail({ store }: Workspace, query: Parsed<'run'>): Promise<Output<'run'>> {
  const run = await findRun(store, query.run);
  const report = run.status === 'running' ? undefined : await readReport(store, run.id);
  return {
    run,
    report: report ?? null,
    segments: groupableSegments(await readRosters(store, run)),
    corrected: await correctedRates(store, run, report),
    hasBaseline: calledSides(run.plan).includes('baseline'),
  };
}

export async function regroupedCells(workspace: Workspace, query: Parsed<'cells'>): Promise<Output<'cells'>> {
  const { run, input, scorecards } = await openStoredRun(
    workspace,
    await findRun(workspace.store, query.run),
  );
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
  const wholes = input.suites.map((suite) => ({
    suite: suite.name,
    criteria: columnsOf(suite).map((column) => ({
      criterion: column.criterion.name,
      ...rateOf(column, 'candidate', input.repeats),
    })),
  }));
  return {
    segment,
    cells: cellsBy({ ...input, suites }, segment),
    criteria: criterionRates(run.plan, wholes),
  };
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
