import type { Budgets, PlannedCriterion } from './criterion.ts';
import type { Decision } from './decision.ts';
import type { Json, JsonObject } from './json.ts';
import type { Side } from './result.ts';
import type { SegmentFilter } from './segment-filter.ts';
import type { SignatureNote } from './signature.ts';

/** A file that took part in a run. Its text is stored once, under `hash`. */
export interface TrackedFile {
  /** Relative to the configuration. */
  path: string;
  hash: string;
}

export interface PlannedTarget {
  name: string;
  kind: string;
  /** A hash of its definition, prompts and all the code that it might run. */
  version: string;
  prompts: Record<string, TrackedFile>;
  options?: JsonObject;
  /** For a `model` target, the model and its settings. */
  model?: Json;
}

/** A graph's top level. Sub-agents are the nodes that hold a graph of their own. */
export type GraphNodes = { nodes: string[]; subAgents: string[] };

/** A suite that is aimed at one node of a graph. It is named `suite@agent`. */
export interface Aim {
  /** Its name in the configuration. */
  suite: string;
  agent: string;
  /** The graph that the node was found in. */
  graph: GraphNodes;
}

export interface PlannedSuite {
  name: string;
  aim?: Aim;
  /** A hash of every selected case with all its columns, whatever their order. */
  caseSet: string;
  cases: number;
  criteria: PlannedCriterion[];
  rubrics: Record<string, TrackedFile>;
  /** Of those of its rubrics that were signed when the run started. */
  signatures?: SignatureNote[];
  budgets: Budgets;
  /** The model that plays its briefs, and its settings. */
  patient?: Json;
}

export type Against =
  /** `lacks` names the suites that are aimed at a node which this side does not have. */
  | { kind: 'target'; target: PlannedTarget; lacks?: string[] }
  | { kind: 'commit'; ref: string; commit: string; target: PlannedTarget; lacks?: string[] }
  | { kind: 'baseline'; path: string };

/** Which cases a run takes. Anything beyond `profile` makes it filtered by hand. */
export interface Selection {
  profile?: string;
  suites?: string[];
  where?: SegmentFilter;
  /** Only the cases that did not pass in this earlier run. */
  failingIn?: string;
}

export const RUN_KINDS = ['run', 'gate', 'baseline', 'flaky', 'optimize'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

/** The exact versions of everything that takes part in a run. */
export interface RunPlan {
  kind: RunKind;
  selection: Selection;
  /** Screening samples for each case. */
  repeats: number;
  candidate: PlannedTarget;
  against?: Against;
  /** The run whose transcripts this one grades again. */
  regradeOf?: string;
  suites: PlannedSuite[];
  /** Each judge model and its settings, by name. */
  judges: Record<string, Json>;
  hosts?: ModelHosts;
  /** Where each judge and simulated patient was served, by the model's name. No grading or case hash holds that. */
  servedAt?: Record<string, string>;
  /** The same as hashes that keep a local port and path, which a resumed run must share. */
  addresses?: Record<string, string>;
}

/** Where models were served, unless at their provider's own address. A name alone does not tell a stand-in from the real one. */
export interface ModelHosts {
  judges: Record<string, string>;
  target?: string;
}

export interface GitState {
  commit: string;
  /** Null on a detached head. */
  branch: string | null;
  /** A tracked file has changed, or there is code that git does not track yet. */
  dirty: boolean;
}

/** What a run has used so far, on both sides, judges and confirmation samples included. */
export interface Spent {
  /** Target calls, each with its judging. */
  calls: number;
  tokens: number;
  /** US dollars, of the calls whose price is known. */
  cost: number;
  /** Some tokens had no known price, so the true cost is higher. */
  unpriced: boolean;
}

export interface Progress {
  done: number;
  /** Grows as confirmation asks for more samples. */
  total: number;
  spent: Spent;
}

export interface Run {
  id: string;
  name: string | null;
  note: string | null;
  /** An ISO time. */
  createdAt: string;
  createdBy: string;
  /** `stopped` covers Ctrl-C, a cap, a fatal error and a killed process. */
  status: 'running' | 'stopped' | 'finished';
  git: GitState | null;
  plan: RunPlan;
  progress: Progress;
}

export interface Report extends Decision {
  run: string;
  kind: RunKind;
  target: string;
  /** What it was compared with, in words. */
  against: string | null;
  /** Which gate on this version of the candidate this is, counting from 1. */
  attempt?: number;
  /** The signatures under which it was decided. */
  signatures?: SignatureNote[];
  spent: Spent;
}

/** The prompts of both sides, and the rubrics. */
export function trackedFiles({ candidate, against, suites }: RunPlan): TrackedFile[] {
  const targets = against && against.kind !== 'baseline' ? [candidate, against.target] : [candidate];
  return [...targets.map(({ prompts }) => prompts), ...suites.map(({ rubrics }) => rubrics)].flatMap(
    Object.values,
  );
}

export function isFiltered({ suites, where, failingIn }: Selection): boolean {
  return Boolean(suites || where || failingIn);
}

/** The sides whose target the run calls. A baseline file is only read. */
export function calledSides({ against }: RunPlan): Side[] {
  return against && against.kind !== 'baseline' ? ['candidate', 'baseline'] : ['candidate'];
}
