import type { Json, JsonObject } from '../../core/json.ts';
import type { GraphNodes } from '../../core/run.ts';
import type { Usage } from '../../core/transcript.ts';

/** One run of a graph: one turn of a conversation. */
export type GraphRun = {
  thread: string;
  /** The thread does not exist yet. */
  isFirst: boolean;
  /** Where to start from, when an earlier try has left more on the thread. */
  checkpoint?: string;
  /** With neither, it goes on from where it stopped. */
  state?: JsonObject;
  resume?: Json;
  /** The only node to run. */
  agent?: string;
  context?: JsonObject;
  configurable: JsonObject;
  /** The path of the reply in the state. */
  output?: string;
  lastMessageOnly?: boolean;
  /** Keys of the messages that are older than this run. */
  known: string[];
};

export type ModelCall = { provider: string; model: string; tokens: Omit<Usage, 'cost'> | null };

export type GraphFailure = { kind: 'failed'; name: string; message: string; status?: number; steps: Json[] };

export type GraphResult = {
  kind: 'finished';
  /** Absent, with `lacking` to say why, when the run gave none. */
  reply?: Json;
  lacking: string;
  /** False if the reply is a part of the state that no node wrote. */
  written: boolean;
  interrupt?: { id?: string; value: Json };
  known: string[];
  steps: Json[];
  calls: ModelCall[];
};

export type GraphOutcome = GraphResult | GraphFailure;

export type TimedOutcome = GraphOutcome & { latencyMs: number };

/** A graph in a process of ours or behind a server. */
export interface GraphRuntime {
  /** It has a checkpointer. */
  keepsThreads: boolean;
  nodes(): Promise<GraphNodes>;
  /** `conversation` outlives a `thread` whose first run failed. */
  run(run: GraphRun, conversation: string, signal: AbortSignal): Promise<TimedOutcome>;
  /** The thread's latest checkpoint. With `clear`, the nodes that were due to run next are dropped first. */
  checkpoint(thread: string, clear: boolean, conversation: string, signal: AbortSignal): Promise<string>;
  /** Deletes the conversation's threads, by the end of `close` at the latest. */
  forget(threads: string[], conversation: string): Promise<void>;
  close(): Promise<void>;
}

/** The fields of the `Command` that starts a run, unless plain input does. */
export function commandOf({ state, resume, agent }: GraphRun): JsonObject | undefined {
  if (resume !== undefined) return { resume };
  return state && agent ? { update: state, goto: agent } : undefined;
}

export function undeleted(place: string, threads: string[]): string {
  return `${place}: The thread ${threads.join(' and ')} could not be deleted.\n`;
}
