import type { Spent } from '../../core/run.ts';
import type { CaseKind } from './case-form.ts';

/** What a near-duplicate repeats. */
export type Twin = 'existing' | 'draft' | 'rejected';

export interface Generation {
  suite: string;
  kind: CaseKind;
  model: string;
  dryRun: boolean;
  maxCalls: number;
  /** To fill every gap, if nothing is dropped. */
  callsNeeded: number;
  seeds: { samples: number; withheld: { cases: number; why: string } | null; documents: string[] };
  comparedBy: 'wording' | 'wording and meaning';
  gaps: { segments: Record<string, string>; wanted: number; written: number }[];
  /** The ids of the new drafts. */
  drafts: string[];
  /** Near-duplicates, by what each repeated, and cases that the suite could not have run. */
  dropped: Record<Twin | 'unusable', number>;
  /** Why calls failed or cases were unusable. */
  problems: string[];
  spent: Spent;
}
