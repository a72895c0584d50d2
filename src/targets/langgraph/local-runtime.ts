import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../../core/json.ts';
import type { LocalGraphSpec } from '../../project/schema/target.ts';
import { errorRedactor } from '../../project/without-secrets.ts';
import { openTargetProcess, type ProcessSetting } from '../target-process.ts';
import { type GraphOutcome, type GraphRuntime, undeleted } from './graph-runtime.ts';
import type { GraphRequest, GraphShape } from './host-graph.ts';

const DELETION_MS = 5000;

/** A LangGraph.js graph, in the same child process as a `module` target's function. */
export async function openLocalRuntime(
  place: string,
  spec: LocalGraphSpec,
  setting: ProcessSetting,
): Promise<GraphRuntime> {
  const host = await openTargetProcess(place, spec, setting);
  const redact = errorRedactor();
  const never = new AbortController().signal;
  async function ask<Answer extends Json>(request: GraphRequest, conversation?: string, signal = never) {
    const { answer, latencyMs } = await host.call(request, signal, conversation);
    return { output: answer.output as Answer, latencyMs };
  }
  const shape = await ask<GraphShape>({ ask: 'shape' }).catch(async (error) => {
    await host.close();
    throw error;
  });
  const { keepsThreads, ...nodes } = shape.output;
  const deletions = new Set<Promise<unknown>>();

  return {
    keepsThreads,
    nodes: async () => nodes,
    async run(run, conversation, signal) {
      // Without a checkpointer every turn carries the whole conversation, so any process will do.
      const home = keepsThreads ? conversation : undefined;
      const { output, latencyMs } = await ask<GraphOutcome>({ ask: 'run', run }, home, signal);
      return { ...output, ...(output.kind === 'failed' && { message: redact(output.message) }), latencyMs };
    },
    checkpoint: async (thread, clear, conversation, signal) =>
      (await ask<string>({ ask: 'checkpoint', thread, clear }, conversation, signal)).output,
    async forget(threads, conversation) {
      if (!keepsThreads) return;
      // Not awaited: the process may be busy, or stuck, in another conversation.
      const deletion = ask({ ask: 'forget', threads }, conversation)
        .catch(() => setting.onOutput(undeleted(place, threads)))
        .finally(() => deletions.delete(deletion));
      deletions.add(deletion);
      host.release(conversation);
    },
    async close() {
      await Promise.race([Promise.all(deletions), sleep(DELETION_MS, undefined, { ref: false })]);
      await host.close();
    },
  };
}
