import type { Comparison } from '../../core/comparison.ts';
import type { CaseDetail, CaseSummary, ComparedCaseRow, Output, RunDetail } from '../api/types.ts';

/** The id of the element of a saved page that holds its snapshot. */
export const SNAPSHOT_ELEMENT = 'snapshot';

interface Saved {
  version: 1;
  /** An ISO time. */
  savedAt: string;
  project: Output<'project'>;
  /** How many cases there were, of which `cases` are the worst. */
  total: number;
  /** In the order of `cases`, one from each run. */
  details: CaseDetail[];
  /** Data URLs by hash. */
  images: Record<string, string>;
}

export interface SavedRun extends Saved {
  kind: 'run';
  run: RunDetail;
  groupings: Output<'cells'>[];
  hotspots: Output<'hotspots'>;
  files: Output<'files'>;
  cases: CaseSummary[];
}

export interface SavedComparison extends Saved {
  kind: 'comparison';
  comparison: Comparison;
  cases: ComparedCaseRow[];
}

/** The API's answers for one page and its cases, which the web app reads in place of a server. */
export type Snapshot = SavedRun | SavedComparison;
