import type { Role } from './criterion.ts';
import type { Measurement } from './mean.ts';
import type { Disclosure, Ending } from './simulation.ts';
import type { Usage } from './transcript.ts';

export type ReleaseVerdict = 'pass' | 'block' | 'inconclusive';

/** A pass rate over the candidate's screening samples. Errors and missing results count against it. */
export interface Rate {
  cases: number;
  /** Verdicts, so with repeats these three add up to more than `cases`. `error` includes missing results. */
  pass: number;
  fail: number;
  error: number;
  /** Of `error`, those that have no result at all. Absent where there is none. */
  missing?: number;
  /** The mean of the cases' means, with its 95% Wilson interval. */
  rate: number;
  lower: number;
  upper: number;
}

export interface Cell extends Rate {
  suite: string;
  category: string;
  criterion: string;
  role: Role;
  advisory: boolean;
  /** Its criterion gates under a signature. */
  signed?: true;
  floor?: number;
  /** Of `fail`, those where the target crashed. */
  crashed: number;
  /** With repeats: cases that failed every time, and cases that both passed and failed. */
  alwaysFail: number;
  flaky: number;
  /** The other side on the cases that both have, and how many of them flipped each way in screening. */
  baseline?: Rate & { worse: number; better: number };
  /** Absent where nothing was measured. */
  mean?: Measurement;
}

/** A case behind a reason. */
export interface Exhibit {
  id: string;
  /** The candidate's sample to read. */
  sample: number;
  /** Where it stems from an earlier run of the same candidate. */
  run?: string;
  /** Failures among the fresh samples of each side. */
  fresh?: { runs: number; candidateFails: number; baselineFails?: number };
}

/** Holds ids and counts, never patient text, so that it can go into a CI summary. */
export interface Reason {
  kind: string;
  /** A warning leaves the verdict as it is. */
  effect: 'block' | 'inconclusive' | 'warning';
  message: string;
  /** The step that resolves it. */
  remedy: string;
  suite?: string;
  category?: string;
  criterion?: string;
  cases?: Exhibit[];
}

export interface SimulationSummary {
  /** How many conversations stopped for each reason. */
  endings: Record<Ending, number>;
  /** Over the briefs with hidden facts. A conversation that broke off is an error, and its facts are not counted. */
  discovery: {
    facts: Record<Disclosure['status'], number>;
    anyUncovered: Rate;
    allUncovered: Rate;
    askedBeforeAdvising: Rate;
  } | null;
}

/** How often something happened, with its 95% Wilson interval. */
export interface Share {
  count: number;
  rate: number;
  lower: number;
  upper: number;
}

/** Over the candidate's screening samples that passed through a guard. A conversation counts once. */
export interface GuardSummary {
  samples: number;
  firstDraftRejected: Share;
  fallback: Share;
  /** Fallbacks that no ruling caused, as when the judge was down. Their verdicts are errors. */
  undecided: Share;
}

export interface SuiteSummary {
  suite: string;
  cases: number;
  /** Each criterion over all categories. */
  criteria: (Rate & { criterion: string; baseline?: Rate; mean?: Measurement })[];
  /** Null where the target reported none. */
  latencyMs: { p50: number; p95: number; p99: number } | null;
  /** The candidate's own tokens and cost in screening. */
  usage: Usage | null;
  simulation?: SimulationSummary;
  /** Absent where the target reported no guard. */
  guard?: GuardSummary;
}

export interface Decision {
  verdict: ReleaseVerdict;
  /** Why it blocks or is inconclusive, the gravest first. Empty on a pass. */
  reasons: Reason[];
  warnings: Reason[];
  /** The worst first. */
  cells: Cell[];
  suites: SuiteSummary[];
}
