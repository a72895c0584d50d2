import { messageOf, UsageError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import type { GraphNodes } from '../../core/run.ts';
import { importExport, importFrom, parseReference } from '../../project/import-export.ts';
import { NO_TRACING } from '../no-tracing.ts';
import { commandOf, type GraphFailure, type GraphOutcome, type GraphRun } from './graph-runtime.ts';
import { RunRecorder } from './run-recorder.ts';

export type GraphRequest =
  | { ask: 'shape' }
  | { ask: 'run'; run: GraphRun }
  | { ask: 'checkpoint'; thread: string; clear: boolean }
  | { ask: 'forget'; threads: string[] };

export type GraphShape = GraphNodes & { keepsThreads: boolean };

type Config = { configurable?: { checkpoint_id?: string } };

/** The parts of LangGraph.js that are used. The library itself is the user's own copy. */
interface Graph {
  nodes: Record<string, unknown>;
  checkpointer?: boolean | { deleteThread?(thread: string): Promise<void> };
  getSubgraphsAsync(): AsyncIterable<[string, unknown]>;
  stream(input: unknown, options: object): Promise<AsyncIterable<[string[], string, unknown]>>;
  getState(config: object): Promise<{ config: Config }>;
  updateState(config: object, values: null, asNode: string): Promise<Config>;
}

type Library = { Command: new (fields: object) => unknown };

/** Loads a graph in the child process, and answers requests about it. */
export async function hostGraph(reference: string) {
  const graph = await loadGraph(reference);
  // The graph's file may have read a .env file.
  Object.assign(process.env, NO_TRACING);
  const library = importFrom(parseReference(reference, process.cwd()).file, '@langchain/langgraph');
  // Only interrupts and sub-agents need it.
  await library.catch(() => {});
  const saver = isObject(graph.checkpointer) ? graph.checkpointer : undefined;

  return async (request: GraphRequest & { signal: AbortSignal }): Promise<unknown> => {
    if (request.ask === 'shape') return shapeOf(graph);
    if (request.ask === 'run')
      return runGraph(graph, library as Promise<Library>, request.run, request.signal);
    if (request.ask === 'forget') return Promise.all(request.threads.map((id) => saver?.deleteThread?.(id)));
    const config = { configurable: { thread_id: request.thread } };
    if (request.clear) await graph.updateState(config, null, '__end__');
    return (await graph.getState(config)).config.configurable?.checkpoint_id;
  };
}

async function loadGraph(reference: string): Promise<Graph> {
  const exported = await importExport(reference, process.cwd());
  const made = await (typeof exported === 'function' ? exported({ configurable: {} }) : exported);
  // LangChain's createAgent wraps its graph.
  const graph = [made, made?.graph].find((value) => typeof value?.getSubgraphsAsync === 'function');
  if (graph) return graph;
  throw new UsageError('It is not a compiled graph.', {
    place: reference,
    remedy: 'Export the result of compile(), or a function that returns it.',
  });
}

async function shapeOf(graph: Graph): Promise<GraphShape> {
  const subAgents = new Set<string>();
  for await (const [name] of graph.getSubgraphsAsync()) subAgents.add(name);
  return {
    nodes: Object.keys(graph.nodes),
    subAgents: [...subAgents],
    keepsThreads: isObject(graph.checkpointer),
  };
}

async function runGraph(
  graph: Graph,
  library: Promise<Library>,
  run: GraphRun,
  signal: AbortSignal,
): Promise<GraphOutcome> {
  const { agent, thread, checkpoint } = run;
  const command = commandOf(run);
  const input = command ? new (await library).Command(command) : (run.state ?? null);
  const recorder = new RunRecorder(run);
  try {
    const chunks = await graph.stream(input, {
      signal,
      context: run.context,
      configurable: {
        ...run.configurable,
        thread_id: thread,
        ...(checkpoint && { checkpoint_id: checkpoint }),
      },
      ...(agent && { interruptAfter: [agent] }),
      callbacks: [listenerFor(recorder)],
      // Unlike the stream, this keeps custom chunks in order with the callbacks.
      writer: (chunk: unknown) => recorder.custom(chunk),
      streamMode: ['updates', 'values'],
      subgraphs: true,
    });
    for await (const [namespace, mode, data] of chunks) recorder.chunk(namespace, mode, data);
  } catch (error) {
    return failureOf(error, recorder);
  }
  return recorder.finish();
}

function listenerFor(recorder: RunRecorder) {
  type Start = [unknown, input: unknown, id: string, unknown, tags: unknown, metadata: unknown, unknown];
  type ModelStart = [unknown, unknown, id: string, unknown, unknown, unknown, metadata: unknown];
  return {
    name: 'countersign',
    awaitHandlers: true,
    handleChainStart: (...[, , , , , metadata]: Start) => recorder.chainStarted(metadata),
    handleToolStart: (...[, input, id, , , , name]: Start) => recorder.toolStarted(id, String(name), input),
    handleToolEnd: (output: unknown, id: string) => recorder.toolEnded(id, output),
    handleChatModelStart: (...[, , id, , , , metadata]: ModelStart) => recorder.modelStarted(id, metadata),
    handleLLMEnd: ({ generations }: { generations: { message?: unknown }[][] }, id: string) =>
      recorder.modelEnded(id, generations[0]?.[0]?.message),
    handleCustomEvent: (_name: string, data: unknown) => recorder.custom(data),
  };
}

/** A provider's error may be the cause of another, or one of several from nodes that ran side by side. */
function failureOf(error: unknown, recorder: RunRecorder): GraphFailure {
  const chain = new Set([error]);
  for (const link of chain)
    if (isObject(link)) for (const inner of [link.cause, link.errors].flat()) chain.add(inner);
  const links = [...chain].filter(isObject);
  const statuses = links.flatMap((link) => [
    link.status,
    link.statusCode,
    isObject(link.$metadata) && link.$metadata.httpStatusCode,
    (link.retryable === true || link.isRetryable === true) && 503,
  ]);
  const names = links.map((link) => `${link.constructor?.name} ${link.name}`).join(' ');
  return recorder.failed(
    names,
    messageOf(error),
    statuses.find((status) => typeof status === 'number'),
  );
}
