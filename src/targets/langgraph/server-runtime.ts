import { messageOf, UnavailableError, UsageError } from '../../core/errors.ts';
import { isObject, valueAt } from '../../core/json.ts';
import type { GraphNodes } from '../../core/run.ts';
import { didYouMean } from '../../core/words.ts';
import type { GraphServerSpec } from '../../project/schema/target.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../target.ts';
import { commandOf, type GraphRun, type GraphRuntime } from './graph-runtime.ts';
import { type GraphServer, openGraphServer, RejectedError } from './graph-server.ts';
import { objectsIn } from './read-messages.ts';
import { streamRun } from './stream-run.ts';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A state update that drops the nodes which were due to run next. */
const CLEAR = { values: null, as_node: '__end__' };
const NOT_FOUND = 404;
const TOO_LARGE = 413;
const CHECK_TARGET = 'Check the server’s address, and that `assistant` names one of its graphs.';

/** A graph behind a LangGraph server, which gives every graph a checkpointer. */
export function openServerRuntime(place: string, spec: GraphServerSpec): GraphRuntime {
  const server = openGraphServer(place, spec);
  const { assistant, timeout = DEFAULT_TIMEOUT_SECONDS } = spec;
  let refusesBoth = false;

  const start: GraphRuntime['run'] = async (run, conversation, signal) => {
    const merged = refusesBoth;
    try {
      return await streamRun(server, run, { body: bodyOf(run, assistant, merged), timeout, signal });
    } catch (error) {
      if (!(error instanceof RejectedError)) throw error;
      if (error.status === TOO_LARGE || !run.isFirst) asError(error);
      if (merged || !error.message.includes('both configurable and context')) {
        throw new UsageError(error.message, { place, remedy: CHECK_TARGET });
      }
      refusesBoth = true;
      return start(run, conversation, signal);
    }
  };

  return {
    keepsThreads: true,
    async run(run, conversation, signal) {
      if (run.agent && run.isFirst) await seedThread(server, run.thread, assistant, signal).catch(asError);
      return start(run, conversation, signal);
    },
    nodes: () =>
      readNodes(server, assistant, place).catch((error) => {
        if (error instanceof UsageError) throw error;
        throw new UsageError(`Its nodes cannot be listed. ${messageOf(error)}`, {
          place,
          remedy: CHECK_TARGET,
        });
      }),
    async checkpoint(thread, clear, _conversation, signal) {
      const path = `/threads/${thread}/state`;
      const request = clear ? { body: CLEAR } : { method: 'GET' as const };
      const state = await server.ask(path, { ...request, signal }).catch(asError);
      return String(valueAt(state, 'checkpoint.checkpoint_id'));
    },
    async forget(threads) {
      const deletions = threads.map((thread) =>
        server.ask(`/threads/${thread}`, { method: 'DELETE' }).catch((error) => {
          // A first turn that was turned away made no thread.
          if (!(error instanceof RejectedError && error.status === NOT_FOUND)) throw error;
        }),
      );
      await Promise.all(deletions);
    },
    close: server.close,
  };
}

/** Such as a thread that the server has lost, which is no fault of the graph. */
function asError(error: unknown): never {
  if (!(error instanceof RejectedError)) throw error;
  throw new UnavailableError(`The server cannot go on with this conversation. ${error.message}`);
}

/** The Python server takes `configurable` or `context` but not both, and copies the first into the second. */
function bodyOf(run: GraphRun, assistant: string, merged: boolean): object {
  const { context, configurable, agent, checkpoint, isFirst } = run;
  const command = commandOf(run);
  return {
    assistant_id: assistant,
    ...(command ? { command } : { input: run.state }),
    ...(merged
      ? { config: { configurable: { ...context, ...configurable } } }
      : { config: { configurable }, context }),
    ...(agent && { interrupt_after: [agent] }),
    checkpoint_id: checkpoint,
    stream_mode: ['events', 'updates', 'values', 'custom'],
    stream_subgraphs: true,
    // A server that has lost the thread must not go on with an empty one.
    if_not_exists: isFirst ? 'create' : 'reject',
    on_disconnect: 'cancel',
  };
}

/** On a thread with no checkpoint, Python's `goto` runs the graph's entry as well. */
async function seedThread(server: GraphServer, thread: string, assistant: string, signal: AbortSignal) {
  const graph = UUID.test(assistant)
    ? valueAt(await server.ask(`/assistants/${assistant}`, { method: 'GET', signal }), 'graph_id')
    : assistant;
  const supersteps = [{ values: {}, as_node: '__input__' }, CLEAR].map((update) => ({ updates: [update] }));
  await server.ask('/threads', {
    body: { thread_id: thread, metadata: { graph_id: graph }, supersteps },
    signal,
  });
}

async function readNodes(server: GraphServer, assistant: string, place: string): Promise<GraphNodes> {
  const id = UUID.test(assistant) ? assistant : await defaultAssistant(server, assistant, place);
  const [drawing, subgraphs] = await Promise.all(
    ['graph', 'subgraphs'].map((part) => server.ask(`/assistants/${id}/${part}`, { method: 'GET' })),
  );
  return {
    nodes: objectsIn(valueAt(drawing, 'nodes')).map(({ id }) => String(id)),
    subAgents: isObject(subgraphs) ? Object.keys(subgraphs) : [],
  };
}

/** The server makes one assistant for each of its graphs. */
async function defaultAssistant(server: GraphServer, graph: string, place: string): Promise<string> {
  const body = { metadata: { created_by: 'system' }, limit: 1000 };
  const assistants = objectsIn(await server.ask('/assistants/search', { body }));
  const found = assistants.find(({ graph_id }) => graph_id === graph);
  if (found) return String(found.assistant_id);
  const remedy = didYouMean(
    graph,
    assistants.map(({ graph_id }) => String(graph_id)),
  );
  throw new UsageError(`The server has no graph "${graph}".`, { place, remedy });
}
