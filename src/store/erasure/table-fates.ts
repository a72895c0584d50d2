import type { Tables } from '../tables.ts';

/** The ids that lead to a patient. A `conversation` includes its traces, each of which may once have been one. */
export type Link = 'conversation' | 'span' | 'subject' | 'item' | 'record';

export type Links = Partial<Record<Link, string[]>>;

type Columns<Row> = { [Column in keyof Row]?: Link | Link[] };

export type Fate<Row> =
  /** A row goes if one of these columns holds an erased id, or an expired one unless it `outlivesRetention`. */
  | { deleted: Columns<Row>; outlivesRetention?: true }
  /** The row stays, and these columns are emptied. */
  | { unlinked: Columns<Row> }
  /** It takes more than that, and the named function does it. */
  | { erasedBy: string }
  /** Why it holds no patient text. */
  | { kept: string };

const WITH_CONVERSATION = { deleted: { conversation: 'conversation' } } as const;
const WITH_ITEM = { deleted: { item: 'item' } } as const;
const WITH_TRANSCRIPT = {
  deleted: { conversation: 'conversation', item: 'item', record: 'record' },
} as const;
const SUMS = { kept: 'Sums that name nobody.' };
const STATE = { kept: 'The state of the program.' };
const AUTHORED = { kept: 'Made from the project’s own prompts and rubrics.' };
const STAFF = { kept: 'Staff, their programs, and how they sign in.' };
const MARKS = { kept: 'Ids of cases, hashes and outcomes.' };

/** What erasure and retention do to each table. A new table must be entered here. */
export const TABLE_FATES: { [Table in keyof Tables]: Fate<Tables[Table]> } = {
  conversations: { deleted: { id: 'conversation' } },
  conversation_bodies: WITH_CONVERSATION,
  conversation_texts: WITH_CONVERSATION,
  conversation_changes: WITH_CONVERSATION,
  conversation_tags: WITH_CONVERSATION,
  tag_readings: WITH_CONVERSATION,
  topic_summaries: WITH_CONVERSATION,
  topic_members: WITH_CONVERSATION,
  draft_cases: WITH_CONVERSATION,
  topic_maps: SUMS,
  traces: { deleted: { conversation: 'conversation' } },
  trace_counts: SUMS,
  trace_runs: { deleted: { run: 'span' } },
  loose_runs: { deleted: { anchor: 'span' } },
  production_media: { deleted: { holder: ['conversation', 'span'] } },
  media: { erasedBy: 'deleteUnusedMedia' },
  rejected_spans: SUMS,

  backlog: WITH_CONVERSATION,
  online_verdicts: WITH_CONVERSATION,
  online_critiques: WITH_CONVERSATION,
  online_samples: WITH_CONVERSATION,
  online_segments: { erasedBy: 'subtractSegments' },
  online_days: SUMS,
  drift_observations: WITH_CONVERSATION,
  drift_series: SUMS,
  monitor_days: SUMS,
  monitor_marks: STATE,
  alerts: { unlinked: { conversation: 'conversation', subject: 'subject' } },
  alert_deliveries: { unlinked: { conversation: 'conversation' } },
  alert_channels: STATE,

  items: WITH_ITEM,
  item_media: WITH_ITEM,
  item_draws: WITH_ITEM,
  labels: WITH_ITEM,
  reveals: { deleted: { item: ['item', 'conversation'] } },
  queue_items: WITH_ITEM,
  queue_tasks: WITH_ITEM,
  queue_visits: WITH_ITEM,
  recorded_verdicts: WITH_ITEM,
  alignment_findings: WITH_ITEM,
  proposed_changes: WITH_ITEM,
  answers: { deleted: { owner: ['item', 'conversation'] } },
  edits: { deleted: { conversation: 'conversation', subject: 'subject' }, outlivesRetention: true },
  queues: AUTHORED,
  reviewers: { kept: 'The names of staff.' },
  alignments: SUMS,
  proposals: SUMS,
  looks: STATE,
  lint_notes: AUTHORED,
  signer_requests: { kept: 'The names and keys of signers, and ids of cases.' },

  triage_members: WITH_TRANSCRIPT,
  triage_name_sources: WITH_TRANSCRIPT,
  triage_modes: { erasedBy: 'deleteModeNames' },
  triage_cases: MARKS,
  triage_basis: SUMS,

  case_records: { erasedBy: 'blankCases' },
  transcripts: { erasedBy: 'blankCases' },
  search_texts: { erasedBy: 'blankCases' },
  scorecards: { erasedBy: 'eraseFromRuns' },
  case_media: { deleted: { record: 'record' } },
  cache: { deleted: { record: 'record' } },
  case_sets: MARKS,
  results: { erasedBy: 'eraseFromRuns' },
  reports: MARKS,
  grounds: MARKS,
  critical_failures: MARKS,
  dispatches: STATE,
  workers: STATE,
  endpoint_shares: STATE,
  served_watch: STATE,
  runs: AUTHORED,
  contents: AUTHORED,
  optimizations: { kept: 'Goals, ids of runs and what was spent.' },

  people: STAFF,
  credentials: STAFF,
  invitations: STAFF,
  sessions: STAFF,
  challenges: STAFF,
  api_tokens: STAFF,
  queue_reviewers: STAFF,

  audit: { kept: 'Ids, counts and salted hashes.' },
  erased: { kept: 'Hashes of ids.' },
  store_facts: STATE,
  arrival_locks: { kept: 'It is always empty.' },
  store_format: STATE,
};
