import type { Json } from '../../core/json.ts';
import type { GraphTargetSpec } from '../../project/schema/target.ts';
import type { TargetSetting } from '../target.ts';
import { openTargetProcess } from '../target-process.ts';
import type { GraphOutcome, GraphRuntime, GraphShape } from './graph-runtime.ts';
import type { GraphRequest } from './host-graph.ts';

/** A LangGraph.js graph, in the same child process as a `module` target's function. */
export async function openLocalRuntime(
  place: string,
  spec: GraphTargetSpec,
  setting: TargetSetting,
): Promise<GraphRuntime> {
  const host = await openTargetProcess(place, spec, setting);
  const never = new AbortController().signal;
  async function ask<Answer extends Json>(request: GraphRequest, conversation?: string, signal = never) {
    const { answer, latencyMs } = await host.call(request, signal, conversation);
    return { output: answer.output as Answer, latencyMs };
  }
  const shape = await ask<GraphShape>({ ask: 'shape' }).catch(async (error) => {
    await host.close();
    throw error;
  });

  return {
    shape: shape.output,
    async run(run, conversation, signal) {
      // Without a checkpointer every turn carries the whole conversation, so any process will do.
      const home = shape.output.keepsThreads ? conversation : undefined;
      const { output, latencyMs } = await ask<GraphOutcome>({ ask: 'run', run }, home, signal);
      return { ...output, latencyMs };
    },
    checkpoint: async (thread, clear, conversation, signal) =>
      (await ask<string>({ ask: 'checkpoint', thread, clear }, conversation, signal)).output,
    async forget(threads, conversation) {
      if (!shape.output.keepsThreads) return;
      await ask({ ask: 'forget', threads }, conversation).finally(() => host.release(conversation));
    },
    close: host.close,
  };
}
