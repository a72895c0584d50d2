import type { ReleaseVerdict } from '../core/decision.ts';
import type { Side } from '../core/result.ts';
import type { Run, RunKind } from '../core/run.ts';
import type { Origin } from '../core/transcript.ts';

/** JSON text. */
type Encoded = string;

export interface SampleColumns {
  run: string;
  side: Side;
  suite: string;
  case_id: string;
  sample: number;
}

export interface Tables {
  store_format: { version: number };
  runs: {
    id: string;
    name: string | null;
    note: string | null;
    created_at: string;
    created_by: string;
    kind: RunKind;
    target: string;
    target_version: string;
    status: Run['status'];
    /** `host:pid` of the process that executes it, which renews `updated_at` while it lives. */
    owner: string;
    updated_at: string;
    git: Encoded;
    plan: Encoded;
    progress: Encoded;
  };
  /** Appended: deciding again keeps the earlier report. */
  reports: {
    run: string;
    number: number;
    created_at: string;
    created_by: string;
    verdict: ReleaseVerdict;
    /** The report's `suites`, so that a list of runs need not read whole reports. */
    summary: Encoded;
    body: Encoded;
  };
  /** Prompts, rubrics and the fixed parts of judge prompts, by `bytesHash`. */
  contents: { hash: string; body: Encoded };
  /** A case with all its columns, once for all runs. Every piece of patient text leads back to a record. */
  case_records: { record: string; subject: string | null; body: Encoded };
  case_sets: { case_set: string; case_id: string; record: string };
  media: { hash: string; media_type: string; bytes: Uint8Array };
  case_media: { record: string; hash: string };
  /** Narrow and free of transcripts, so that a whole run can be scanned quickly. */
  results: SampleColumns & {
    record: string;
    case_hash: string;
    category: string;
    marks: string;
    rejudged: Encoded | null;
    digest: string | null;
    origin: Origin | null;
    latency_ms: number | null;
    guard: number | null;
    usage: Encoded | null;
    simulation: Encoded | null;
  };
  transcripts: SampleColumns & { body: Encoded };
  /** From `searchableText`. Apart from the transcripts, so that a search reads a fraction of their size. */
  search_texts: SampleColumns & { body: string };
  /** A suite's cases and results packed by column, so that a page reads a few rows however large the run is. */
  scorecards: {
    run: string;
    suite: string;
    part: 'roster' | 'ids' | 'hashes' | 'marks' | `${Side}-measures`;
    body: Uint8Array;
  };
  cache: { key: string; run: string; record: string; body: Encoded };
  /** Confirmed critical failures, which stand for that version of the target. */
  critical_failures: Omit<SampleColumns, 'side'> & {
    target_version: string;
    case_hash: string;
    criterion_hash: string;
    digest: string;
  };
}
