import { randomUUID } from 'node:crypto';
import { messageOf, UnavailableError, UsageError } from '../core/errors.ts';
import { asText, type Json } from '../core/json.ts';
import type { Answer } from '../core/result.ts';
import type { Message, Origin, Transcript, Turn, Usage } from '../core/transcript.ts';
import type { Target, TargetCall } from './target.ts';

export interface ConversationCall extends TargetCall {
  /** Called as each call is paid for, so that the cost of a conversation that breaks off still counts. */
  onUsage(usage: Usage): void;
}

/** One thread with a target, and its transcript so far. */
export class Conversation {
  messages: Message[] = [];
  readonly #turns: Turn[] = [];
  readonly #thread = randomUUID();
  readonly #target: Target;
  readonly #context: Json | undefined;
  readonly #call: ConversationCall;
  #origin: Origin = 'live';

  constructor(target: Target, context: Json | undefined, call: ConversationCall) {
    this.#target = target;
    this.#context = context;
    this.#call = call;
  }

  /** Adds these messages and the target's reply to them. Rejects as the target does. */
  async send(added: Message[], input: Json): Promise<void> {
    const messages = [...this.messages, ...added];
    this.messages = messages;
    const request = { input, messages, context: this.#context, thread: this.#thread };
    const { output, origin, ...details } = await this.#target.respond(request, this.#call);
    if (details.usage) this.#call.onUsage(details.usage);
    this.#origin = origin;
    this.#turns.push({
      message: messages.length,
      ...(typeof output !== 'string' && { data: output }),
      ...details,
    });
    this.messages = [...messages, { role: 'assistant', content: asText(output) }];
  }

  async end(): Promise<void> {
    await this.#target.end?.(this.#thread);
  }

  transcript(): Transcript {
    return { origin: this.#origin, messages: this.messages, turns: this.#turns };
  }
}

/** Throws on what must stop the whole run. */
export function rethrowFatal(error: unknown, signal: AbortSignal): void {
  if (error instanceof UsageError || signal.aborted) throw error;
}

/** The answer of a target that rejected with this error. */
export function failureOf(error: unknown, signal: AbortSignal): Exclude<Answer, { status: 'answered' }> {
  rethrowFatal(error, signal);
  return { status: error instanceof UnavailableError ? 'error' : 'crashed', message: messageOf(error) };
}
