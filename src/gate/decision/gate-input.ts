import type { Approvals } from '../../core/approvals.ts';
import type { LedgerSuite } from '../../core/ledger.ts';
import type { StandingFailure } from '../../core/result.ts';

export interface GateInput {
  /** The run's id, for remedies. */
  run: string;
  /** The command that does what the run still lacks, for remedies. */
  resume: string;
  /** A `run` applies the rules to what it saw: no extra samples and no re-judging. */
  mode: 'run' | 'gate';
  /** YYYY-MM-DD. */
  today: string;
  /** Samples below this number are screening, on both sides. Later ones are fresh samples for confirmation. */
  repeats: number;
  suites: LedgerSuite[];
  candidateRecorded: boolean;
  /**
   * `recorded`: two targets, of which either is a replay. `stored`: the baseline file, whatever the targets. A case's
   * `baseline` then holds the stored screening result and any repeats, and one that has none is new, edited or stale.
   */
  comparison: 'none' | 'live' | 'recorded' | 'stored';
  approvals: Approvals;
  /** From earlier runs of this same version of the candidate. */
  standing: StandingFailure[];
}

/** The repeats that a stored baseline holds after its screening result. */
export const STORED_REPEATS = 5;

export function takesFreshSamples({ mode, candidateRecorded }: GateInput): boolean {
  return mode === 'gate' && !candidateRecorded;
}

/** How many screening results each case has on the baseline side. */
export function baselineRepeats({ comparison, repeats }: GateInput): number {
  return comparison === 'stored' ? 1 : repeats;
}
