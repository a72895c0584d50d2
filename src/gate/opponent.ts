import type { Reason } from '../core/decision.ts';
import type { LedgerSuite } from '../core/ledger.ts';
import type { Against } from '../core/run.ts';
import { graphOf } from '../runs/aim-suites.ts';
import type { Contender } from '../runs/contender.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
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
export function calledOpponent(
  against: Exclude<Against, { kind: 'baseline' }>,
  reasons: Reason[] = [],
): Opponent {
  return {
    against,
    comparison: against.target.kind === 'recorded' ? 'recorded' : 'live',
    label:
      against.kind === 'target' ? against.target.name : `git:${against.ref} (${against.commit.slice(0, 8)})`,
    reasons: [...reasons, ...(against.lacks ?? []).map(newAgent)],
  };
}

/** The other side's graph, and the suites that are aimed at nodes which it lacks. */
export async function aimsOn(workspace: Workspace, target: string, suites: Suite[]) {
  if (!suites.some(({ aim }) => aim)) return {};
  const graph = await graphOf(workspace, target);
  const lacks = suites.filter(({ aim }) => aim && !graph?.nodes.includes(aim.agent)).map(({ name }) => name);
  return { graph, lacks };
}

function newAgent(suite: string): Reason {
  return {
    kind: 'uncompared',
    effect: 'warning',
    suite,
    message: `The other side lacks the node that ${suite} tests, so its cases faced only the absolute rules.`,
    remedy: 'Give its criteria a floor or `role: critical`, so that they gate a new sub-agent.',
  };
}
