import type { GraphNodes } from '../../core/run.ts';
import type { GraphTargetSpec } from '../../project/schema/target.ts';
import type { ProcessSetting } from '../target-process.ts';
import type { GraphRuntime } from './graph-runtime.ts';

export async function openRuntime(
  place: string,
  spec: GraphTargetSpec,
  setting: ProcessSetting,
): Promise<GraphRuntime> {
  if ('assistant' in spec) return (await import('./server-runtime.ts')).openServerRuntime(place, spec);
  return (await import('./local-runtime.ts')).openLocalRuntime(place, spec, setting);
}

/** Loads a graph, or asks its server, only to list its nodes. */
export async function describeGraph(...target: Parameters<typeof openRuntime>): Promise<GraphNodes> {
  const runtime = await openRuntime(...target);
  const { nodes, subAgents } = await runtime.nodes().finally(runtime.close);
  return { nodes: nodes.filter((name) => !name.startsWith('__')), subAgents };
}
