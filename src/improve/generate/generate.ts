import { segmentName } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import type { SegmentFilter } from '../../core/segment-filter.ts';
import { didYouMean } from '../../core/words.ts';
import { theOnly } from '../../review/the-only.ts';
import { Calls } from '../../runs/calls.ts';
import { DEFAULT_PATIENT } from '../../runs/cast-patient.ts';
import { unmatchedValue } from '../../runs/refuse-gaps.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { type Survey, surveySuite } from '../coverage/suite-coverage.ts';
import { type CaseKind, formOf } from './case-form.ts';
import { fillGaps } from './fill-gaps.ts';
import { gapsOf } from './gaps.ts';
import type { Generation } from './generation.ts';
import { gatherSeeds } from './seeds.ts';

export interface GenerateOptions {
  /** May be left out where only one suite could be meant. */
  suite?: string;
  kind?: CaseKind;
  where?: SegmentFilter;
  /** The most drafts for one combination. */
  perCell?: number;
  /** Every call to the writer counts, those that repeat an unreadable answer included. */
  maxCalls: number;
  model?: string;
  concurrency?: number;
  /** Calls nothing and stores nothing. */
  dryRun?: boolean;
}

/** Writes drafts for the gaps in a suite's coverage. Each is stored as it comes, so running again continues. */
export async function generate(workspace: Workspace, options: GenerateOptions): Promise<Generation> {
  const { project } = workspace;
  const survey = await surveySuite(workspace, options.suite ?? onlySuite(workspace));
  refuseUnknownValues(survey, options.where);
  const form = formOf(survey.suite, options.kind);
  const seeds = await gatherSeeds(project, survey);
  const gaps = gapsOf(survey, options.where, options.perCell);
  const writer = writerModel(workspace, options.model);
  if (form.kind === 'brief') workspace.models.get(...patientOf(workspace, survey));
  const calls = new Calls(workspace, options.concurrency, 'generate');
  const result: Generation = {
    suite: survey.suite.name,
    kind: form.kind,
    model: writer.name,
    dryRun: options.dryRun ?? false,
    maxCalls: options.maxCalls,
    callsNeeded: gaps.reduce((sum, { wanted }) => sum + Math.ceil(wanted / form.perCall), 0),
    seeds: {
      samples: seeds.samples.length,
      withheld: seeds.withheld,
      documents: survey.declarations.documents,
    },
    comparedBy: project.config.embeddings ? 'wording and meaning' : 'wording',
    gaps: [],
    drafts: [],
    dropped: { existing: 0, draft: 0, rejected: 0, unusable: 0 },
    problems: [],
    spent: calls.spent,
  };
  if (!options.dryRun && gaps.length > 0)
    await fillGaps(workspace, { survey, form, seeds, gaps, calls, model: writer.model, result });
  return {
    ...result,
    gaps: gaps.map(({ cell, wanted, written }) => ({ segments: cell.segments, wanted, written })),
    problems: [...new Set(result.problems)],
  };
}

function onlySuite({ project }: Workspace): string {
  const { suites } = project.config;
  const declaring = Object.keys(suites).filter((name) => suites[name]?.coverage !== undefined);
  return theOnly(declaring.length > 0 ? declaring : Object.keys(suites), 'suite');
}

function patientOf({ project }: Workspace, { suite }: Survey): [name: string, place: string] {
  const name = project.config.suites[suite.name]?.patient ?? DEFAULT_PATIENT;
  return [name, `Suite "${suite.name}", whose briefs would need a model to play the patient`];
}

function refuseUnknownValues({ coverage }: Survey, where: SegmentFilter = {}): void {
  const cells = [...coverage.cells, ...coverage.edgeCases];
  const names = [...new Set(cells.flatMap(({ segments }) => Object.keys(segments)))];
  const stray = Object.keys(where).find((name) => !names.includes(segmentName(name)));
  if (stray) throw new UsageError(`The grid has no "${stray}".`, { remedy: didYouMean(stray, names) });
  const unmatched = unmatchedValue(where, cells);
  if (unmatched) throw new UsageError(unmatched.problem.replace('case', 'combination'), unmatched);
}
