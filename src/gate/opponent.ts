import type { Reason } from '../core/decision.ts';
import type { LedgerSuite } from '../core/ledger.ts';
import type { Against } from '../core/run.ts';
import { count, listOf } from '../core/words.ts';
import type { Contender } from '../runs/contender.ts';
import type { Suite } from '../runs/suite.ts';
import type { GateInput } from './decision/gate-input.ts';

/** What a gate compares its candidate with. */
export interface Opponent {
  comparison: GateInput['comparison'];
  against?: Against;
  /** In words, for the report. */
  label?: string;
  /** Present when the other side has to be called. */
  contender?: Contender;
  /** Present when the other side's results are already known. */
  enter?: (ledger: LedgerSuite[]) => void;
  reasons: Reason[];
}

/** For another target or commit. */
export function calledOpponent(against: Exclude<Against, { kind: 'baseline' }>): Opponent {
  return {
    against,
    comparison: against.target.kind === 'recorded' ? 'recorded' : 'live',
    label:
      against.kind === 'target' ? against.target.name : `git:${against.ref} (${against.commit.slice(0, 8)})`,
    reasons: [],
  };
}

/** Deleting a case is the easiest way past a gate, so a reviewer has to see it. */
export function removedCases(before: Map<string, string[]>, suites: Suite[], allSuites: string[]): Reason[] {
  return [...before].flatMap(([name, ids]) => {
    const suite = suites.find((today) => today.name === name);
    if (!suite && allSuites.includes(name)) return [];
    const kept = new Set(suite?.cases.map((item) => item.case.id));
    const gone = [...new Set(ids)].filter((id) => !kept.has(id)).sort();
    if (gone.length === 0) return [];
    return {
      kind: 'removed',
      effect: 'warning',
      suite: name,
      message: `Suite "${name}" has lost ${count(gone.length, 'case')}: ${listOf(gone, 50)}.`,
      remedy: 'Check that this was meant: nothing tests them any more.',
    };
  });
}
