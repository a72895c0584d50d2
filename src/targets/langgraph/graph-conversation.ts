import { randomUUID } from 'node:crypto';
import { UsageError } from '../../core/errors.ts';
import { asText, canonicalJson, type Json } from '../../core/json.ts';
import type { GraphTargetSpec } from '../../project/schema/target.ts';
import type { TargetPayload } from '../target.ts';
import { graphError } from './graph-error.ts';
import { graphInput } from './graph-input.ts';
import type { GraphResult, GraphRuntime } from './graph-runtime.ts';
import { objectsIn } from './read-messages.ts';

export interface ConversationSetting {
  place: string;
  spec: GraphTargetSpec;
  runtime: GraphRuntime;
  agent: string | undefined;
}

export type GraphTurn = Pick<GraphResult, 'steps' | 'calls'> & { output: Json; latencyMs: number };

/** Keeps a thread in step with a conversation, so that it holds each message once. */
export class GraphConversation {
  /** The last is in use. Any others hold a first turn that failed. */
  readonly threads: string[] = [];
  readonly #setting: ConversationSetting;
  /** How many of the messages the thread holds. */
  #held = 0;
  #last?: GraphResult;

  constructor(setting: ConversationSetting) {
    this.#setting = setting;
  }

  /** Returns one try at the next turn, which may be called again after a failure. */
  turn(payload: TargetPayload, signal: AbortSignal): () => Promise<GraphTurn> {
    const { place, spec, runtime, agent } = this.#setting;
    const last = this.#last;
    const { state, known, ...given } = graphInput(payload, this.#held, spec);
    const run = {
      ...given,
      known: [...(last?.known ?? []), ...known],
      output: spec.output,
      lastMessageOnly: spec.lastMessageOnly,
      agent,
      isFirst: !last,
    };
    const earlierSteps: Json[] = [];
    let checkpoint: string | undefined;
    let hasFailed = false;

    // A failed try leaves its input on the thread.
    const nextStart = async () => {
      if (!last) this.threads.push(randomUUID());
      const thread = this.threads.at(-1) ?? '';
      // An answer given again would go to the next interrupt.
      if (last?.interrupt) return { thread, ...(!hasFailed && resuming(last.interrupt, payload.input)) };
      if (last) checkpoint ??= await runtime.checkpoint(thread, agent !== undefined, payload.thread, signal);
      return { thread, state, ...(hasFailed && { checkpoint }) };
    };

    return async () => {
      const outcome = await runtime.run({ ...run, ...(await nextStart()) }, payload.thread, signal);
      if (outcome.kind === 'failed') {
        hasFailed = true;
        if (last?.interrupt) earlierSteps.push(...outcome.steps);
        throw graphError(outcome, place);
      }
      if (agent) refuseOtherNodes(outcome.steps, agent, place);
      if (runtime.keepsThreads) {
        this.#held = payload.messages.length + 1;
        this.#last = outcome;
      }
      const { steps, calls, latencyMs } = outcome;
      return { output: replyOf(outcome, last), steps: [...earlierSteps, ...steps], calls, latencyMs };
    };
  }
}

/** Another node's reply would be graded as this one's. */
function refuseOtherNodes(steps: Json[], agent: string, place: string): void {
  const other = objectsIn(steps).find(
    ({ kind, name }) => kind === 'node' && !`${name}/`.startsWith(`${agent}/`),
  );
  if (!other) return;
  throw new UsageError(`"${agent}" cannot be run alone: "${other.name}" ran as well.`, {
    place,
    remedy: 'Make it a graph of its own, and name that as a target.',
  });
}

/** By id, since other nodes may be waiting too. */
function resuming({ id }: { id?: string }, answer: Json): { resume: Json } {
  return { resume: id === undefined ? answer : { [id]: answer } };
}

function replyOf({ interrupt, reply, lacking, written }: GraphResult, last: GraphResult | undefined): Json {
  if (interrupt) {
    // A chat graph speaks and then waits, so the interrupt's value alone may be no more than "Ready".
    const said = written && reply !== undefined ? asText(reply) : '';
    const asked = asText(interrupt.value ?? '');
    if (said === '') return interrupt.value;
    return said.includes(asked) ? said : `${said}\n\n${asked}`;
  }
  if (reply === undefined) throw new Error(lacking);
  if (!written && canonicalJson(reply) === canonicalJson(last?.reply)) {
    throw new Error('No node wrote the `output` in this turn.');
  }
  return reply;
}
