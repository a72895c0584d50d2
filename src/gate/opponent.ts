import type { Reason } from '../core/decision.ts';
import type { LedgerSuite } from '../core/ledger.ts';
import type { Against } from '../core/run.ts';
import { count, listOf } from '../core/words.ts';
import type { Config } from '../project/schema/config.ts';
import { aimedNames, declaredName, graphOf } from '../runs/aim-suites.ts';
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

/** Deleting a case is the easiest way past a gate, so a reviewer has to see it. */
export function removedCases(
  before: Map<string, string[]>,
  suites: Suite[],
  declared: Config['suites'],
): Reason[] {
  return [...before].flatMap(([name, ids]) => {
    const suite = suites.find((today) => today.name === name);
    if (!suite && isOnlyLeftOut(name, suites, declared)) return [];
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

/** The suite still exists, though this run does not take it. */
function isOnlyLeftOut(name: string, suites: Suite[], declared: Config['suites']): boolean {
  const own = declaredName(declared, name);
  const spec = Object.hasOwn(declared, own) ? declared[own] : undefined;
  const graph = suites.find(({ aim }) => aim)?.aim?.graph;
  if (!spec?.agent) return spec !== undefined;
  return graph ? aimedNames(own, spec, graph).includes(name) : own !== name;
}
