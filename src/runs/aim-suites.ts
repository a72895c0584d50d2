import { UsageError } from '../core/errors.ts';
import { named } from '../core/named.ts';
import type { GraphNodes, RunPlan } from '../core/run.ts';
import { didYouMean, listOf } from '../core/words.ts';
import type { Config, SuiteSpec } from '../project/schema/config.ts';
import type { Suite } from './suite.ts';
import type { Workspace } from './workspace.ts';

const EVERY_SUB_AGENT = '*';

/** Whose nodes the suites are aimed at: a target as it is now, or as a stored run found it. */
export type Candidate = { target: string } | { plan: RunPlan };

/** The configuration's name for a suite that may be written as `suite@agent`. */
export function declaredName(suites: Config['suites'], name: string): string {
  if (Object.hasOwn(suites, name)) return name;
  return Object.keys(suites).find((suite) => suites[suite]?.agent && name.startsWith(`${suite}@`)) ?? name;
}

/** The names that a declared suite runs under on this graph. */
export function aimedNames(name: string, spec: SuiteSpec, graph: GraphNodes): string[] {
  return spec.agent ? agentsOf(spec, graph).map((agent) => `${name}@${agent}`) : [name];
}

/** Turns each suite that names agents into one suite for each of them. `wanted` may pick some as `suite@agent`. */
export async function aimSuites(
  workspace: Workspace,
  suites: Suite[],
  wanted: string[],
  candidate: Candidate,
): Promise<Suite[]> {
  const { config, configFile } = workspace.project;
  const aimed: Suite[] = [];
  let graph = 'plan' in candidate ? candidate.plan.suites.find(({ aim }) => aim)?.aim?.graph : undefined;
  for (const suite of suites) {
    const spec = named(config.suites, suite.name, 'suite');
    if (!spec.agent) {
      aimed.push(suite);
      continue;
    }
    const target = 'plan' in candidate ? candidate.plan.candidate.name : candidate.target;
    const found = graph ?? (await graphOf(workspace, target));
    if (!found) throw notAGraph(target, suite.name);
    graph = found;
    checkAgents(spec, found, `${configFile}, suite "${suite.name}"`);
    const copies = agentsOf(spec, found).map((agent): Suite => {
      return { ...suite, name: `${suite.name}@${agent}`, aim: { suite: suite.name, agent, graph: found } };
    });
    const byName = Object.fromEntries(copies.map((copy) => [copy.name, copy]));
    const picks = wanted.filter((name) => declaredName(config.suites, name) === suite.name);
    aimed.push(
      ...new Set(picks.flatMap((name) => (name === suite.name ? copies : named(byName, name, 'suite')))),
    );
  }
  return aimed;
}

/** Undefined for a target that is no graph. */
export async function graphOf(
  { project, onOutput }: Workspace,
  target: string,
): Promise<GraphNodes | undefined> {
  const spec = named(project.config.targets, target, 'target');
  if (!('langgraph' in spec)) return undefined;
  const { describeGraph } = await import('../targets/langgraph/open-runtime.ts');
  return describeGraph(`targets.${target}`, spec, { directory: project.directory, onOutput });
}

export function notAGraph(target: string, suite: string): UsageError {
  return new UsageError(
    `Suite "${suite}" is aimed at a node of a graph, but target "${target}" is no graph.`,
    {
      remedy: 'Use a `langgraph` target, or choose other suites with --suite or a profile.',
    },
  );
}

function agentsOf({ agent = [], exceptAgents = [] }: SuiteSpec, { subAgents }: GraphNodes): string[] {
  const all = subAgents.filter((name) => !exceptAgents.includes(name)).sort();
  return [...new Set(agent.flatMap((name) => (name === EVERY_SUB_AGENT ? all : name)))];
}

function checkAgents({ agent = [], exceptAgents = [] }: SuiteSpec, graph: GraphNodes, place: string): void {
  const { nodes, subAgents } = graph;
  const wrong = [...agent, ...exceptAgents].find((name) => name !== EVERY_SUB_AGENT && !nodes.includes(name));
  if (wrong)
    throw new UsageError(`The graph has no node "${wrong}".`, { place, remedy: didYouMean(wrong, nodes) });
  if (!agent.includes(EVERY_SUB_AGENT) || subAgents.some((name) => !exceptAgents.includes(name))) return;
  throw new UsageError('"*" finds no sub-agent to test.', {
    place,
    remedy:
      subAgents.length > 0
        ? 'Take one out of exceptAgents.'
        : `Add each compiled graph as a node, or declare it in its node’s \`subgraphs\`, or name nodes: ${listOf(nodes, 20)}.`,
  });
}
