import { isObject, type Json, type JsonObject, valueAt } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';
import { rootOf, whereItEnds } from '../template.ts';
import type { GraphFailure, GraphResult, GraphRun, ModelCall } from './graph-runtime.ts';
import { objectsIn, readMessages, type StateMessage, textOf } from './read-messages.ts';

const INTERRUPT = '__interrupt__';
const NO_MESSAGE =
  'The graph added no AI message to "messages" in this turn. If its reply is elsewhere in the state, set `output`.';

/** Gathers what one run did from its events, which are the same in a process and from a server. */
export class RunRecorder {
  /** The graph itself was seen to end, and not only its stream. */
  hasEnded = false;
  readonly #run: GraphRun;
  readonly #steps: JsonObject[] = [];
  readonly #calls: ModelCall[] = [];
  readonly #tasks = new Set<string>();
  readonly #tools = new Map<string, JsonObject>();
  readonly #models = new Map<string, ModelCall>();
  /** The paths of nodes that ran a graph of their own. */
  readonly #parents = new Set<string>();
  /** The latest state of the graph, under '', and of each subgraph. */
  readonly #states = new Map<string, Record<string, unknown>>();
  /** The innermost graph that stopped at an interrupt. What it said has not reached the outer state yet. */
  #waiting?: string;
  #interrupt?: Record<string, unknown>;
  #written = false;

  constructor(run: GraphRun) {
    this.#run = run;
  }

  /** Everything that runs within a node carries the namespace of its task, so the first stands for the node. */
  chainStarted(metadata: unknown): void {
    const task = isObject(metadata) && metadata.langgraph_checkpoint_ns;
    if (typeof task !== 'string' || this.#tasks.has(task)) return;
    this.#tasks.add(task);
    const name = pathOf(task.split('|'));
    if (name && !name.endsWith('__start__')) this.#steps.push({ kind: 'node', name });
  }

  chainEnded(metadata: unknown): void {
    this.hasEnded ||= isObject(metadata) && !metadata.langgraph_checkpoint_ns;
  }

  toolStarted(id: string, name: string, input: unknown): void {
    const step = { kind: 'tool', name, arguments: asValue(input) };
    this.#tools.set(id, step);
    this.#steps.push(step);
  }

  toolEnded(id: string, output: unknown): void {
    const step = this.#tools.get(id);
    if (step) step.result = resultOf(output);
  }

  modelStarted(id: string, metadata: unknown): void {
    const { ls_provider: provider = '', ls_model_name: model = '' } = isObject(metadata) ? metadata : {};
    this.#models.set(id, { provider: String(provider), model: String(model), tokens: null });
  }

  modelEnded(id: string, message: unknown): void {
    const call = this.#models.get(id);
    if (call) this.#calls.push({ ...call, tokens: tokensOf(isObject(message) && message.usage_metadata) });
  }

  /** A custom event or stream chunk. */
  custom(data: unknown): void {
    if (isObject(data) && data.countersign !== undefined) this.#steps.push(data.countersign as JsonObject);
  }

  chunk(namespace: string[], mode: string, data: unknown): void {
    if (mode === 'custom') this.custom(data);
    if (!isObject(data)) return;
    if (mode === 'updates') this.#update(namespace, data);
    if (mode === 'values' && !(INTERRUPT in data)) this.#states.set(namespace.join('|'), data);
  }

  failed(name: string, message: string, status?: number): GraphFailure {
    return { kind: 'failed', name, message, status, steps: this.#steps };
  }

  finish(): GraphResult {
    const { output, lastMessageOnly, known } = this.#run;
    const state = this.#states.get('') ?? {};
    const inner = this.#waiting ? this.#states.get(this.#waiting) : undefined;
    const both = [state, inner].flatMap((values) => readMessages(values?.messages));
    const messages = [...new Map(both.map((message) => [message.key, message])).values()];
    const older = new Set(known);
    const added = messages.slice(messages.findLastIndex(({ key }) => older.has(key)) + 1);
    const { id, value = null } = this.#interrupt ?? {};
    return {
      kind: 'finished',
      ...(output === undefined ? saidIn(added, lastMessageOnly) : partOf(state, output)),
      written: output === undefined || this.#written,
      ...(this.#interrupt && { interrupt: { ...(typeof id === 'string' && { id }), value: plain(value) } }),
      known: messages.map(({ key }) => key),
      steps: [...this.#steps, ...this.#unseenTools(added)],
      calls: this.#calls,
    };
  }

  #update(namespace: string[], updates: Record<string, unknown>): void {
    if (namespace.length === 0) this.#interrupt ??= objectsIn(updates[INTERRUPT])[0];
    if (INTERRUPT in updates) this.#waiting ??= namespace.join('|');
    this.#parents.add(pathOf(namespace));
    const key = rootOf(this.#run.output ?? '');
    for (const [node, update] of Object.entries(updates)) {
      // A subgraph hands back its whole state, with what it never touched.
      if (this.#parents.has(pathOf([...namespace, `${node}:`]))) continue;
      this.#written ||= objectsIn([update].flat()).some((written) => key in written);
    }
  }

  /** Calls that a node answered with code of its own rather than a LangChain tool. */
  #unseenTools(added: StateMessage[]): JsonObject[] {
    const seen = new Set([...this.#tools.values()].map(({ name }) => name));
    return added
      .flatMap(({ toolCalls }) => toolCalls)
      .flatMap(({ id, name, args }) => {
        const answer = added.find(({ answers }) => answers !== undefined && answers === id);
        if (!answer || seen.has(String(name))) return [];
        return { kind: 'tool', name: String(name), arguments: plain(args), result: asValue(answer.text) };
      });
  }
}

/** A namespace's parts are `node:task`, with a bare number for each further graph that one task calls. */
function pathOf(namespace: string[]): string {
  return namespace.flatMap((part) => (part.includes(':') ? part.split(':', 1) : [])).join('/');
}

/** A chat shows each of them, so an unsafe one must not hide behind a harmless last word. */
function saidIn(added: StateMessage[], lastMessageOnly = false) {
  const texts = added.filter(({ isAi, toolCalls }) => isAi && !toolCalls[0]).map(({ text }) => text);
  const shown = new Set(lastMessageOnly ? texts.slice(-1) : texts.filter(Boolean));
  return { reply: texts.length > 0 ? [...shown].join('\n\n') : undefined, lacking: NO_MESSAGE };
}

function partOf(state: Record<string, unknown>, path: string) {
  const values = plain(state);
  return {
    reply: valueAt(values, path),
    lacking: `The state has no "${path}": ${whereItEnds(values, path)}.`,
  };
}

function resultOf(output: unknown): Json {
  // A tool that steers the graph puts its answer in a command.
  const update = isObject(output) && 'goto' in output ? output.update : undefined;
  const message = isObject(update) ? objectsIn(update.messages).at(-1) : output;
  return asValue(isObject(message) && 'tool_call_id' in message ? textOf(message.content) : message);
}

/** LangChain turns a tool's arguments and result into text. */
function asValue(value: unknown): Json {
  return typeof value === 'string' && /^[[{]/.test(value) ? (parseJson(value) ?? value) : plain(value);
}

function plain(value: unknown): Json {
  return JSON.parse(
    JSON.stringify(value ?? null, (_, part) => (typeof part === 'bigint' ? String(part) : part)),
  );
}

function tokensOf(usage: unknown): ModelCall['tokens'] {
  if (!isObject(usage)) return null;
  const cached = isObject(usage.input_token_details) && usage.input_token_details.cache_read;
  const inputTokens = Number(usage.input_tokens) || 0;
  return {
    inputTokens,
    cachedTokens: Math.min(inputTokens, Number(cached) || 0),
    outputTokens: Number(usage.output_tokens) || 0,
  };
}
