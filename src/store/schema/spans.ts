import type { Rejection, TraceState } from '../../core/span.ts';
import type { Encoded, SqlWords } from './sql-words.ts';

export interface SpanTables {
  /** One row holds all of a trace's spans, so that they follow it to a conversation or patient that is named late. */
  traces: {
    id: string;
    /** The trace's own id while it names none. There is a row in `conversations` only once something was said. */
    conversation: string;
    subject: string | null;
    source: string;
    state: TraceState;
    spans: number;
    received_at: string;
    digest: Encoded;
    body: Encoded;
  };
  /** `traces` summed. Each process is a `writer` with rows of its own, so that no server waits for another's. */
  trace_counts: {
    writer: string;
    source: string;
    state: TraceState;
    traces: number;
    spans: number;
    last_at: string;
  };
  /** The trace of each LangSmith run, since feedback names only the run. */
  trace_runs: { run: string; trace: string };
  /** Feedback and runs that wait for the run `anchor` to tell their trace. Until then they have no conversation. */
  loose_runs: { anchor: string; subject: string | null; received_at: string; body: Encoded };
  /** Images in `media`. The `holder` is the id of a trace, a loose run, or a conversation that arrived whole. */
  production_media: { holder: string; hash: string };
  rejected_spans: { reason: Rejection; spans: number; last_at: string };
}

export function spanStatements({ clustered }: SqlWords): string[] {
  return [
    `create table traces (id text primary key, conversation text not null, subject text, source text not null,
      state text not null, spans integer not null, received_at text not null, digest text not null,
      body text not null)`,
    'create index traces_by_conversation on traces (conversation)',
    `create index traces_unassembled on traces (state, received_at) where state <> 'assembled'`,
    `create table trace_counts (writer text not null, source text not null, state text not null,
      traces double precision not null, spans double precision not null, last_at text not null,
      primary key (writer, source, state)) ${clustered}`,
    `create table trace_runs (run text primary key, trace text not null) ${clustered}`,
    'create table loose_runs (anchor text not null, subject text, received_at text not null, body text not null)',
    'create index loose_runs_by_anchor on loose_runs (anchor)',
    `create table production_media (holder text not null, hash text not null, primary key (holder, hash)) ${clustered}`,
    'create table rejected_spans (reason text primary key, spans double precision not null, last_at text not null)',
  ];
}
