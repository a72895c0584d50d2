import { type Case, openingMessages } from '../core/case.ts';
import type { Answer } from '../core/result.ts';
import type { Model } from '../models/model.ts';
import { Conversation, type ConversationCall, failureOf } from '../targets/conversation.ts';
import type { Target } from '../targets/target.ts';

export interface ResponderCall extends ConversationCall {
  sample: number;
  /** The model that plays the suite's briefs. */
  patient?: Model;
}

/** Gets one answer to a case. Only a `UsageError` or an aborted signal rejects. */
export type Responder = (testCase: Case, call: ResponderCall) => Promise<Answer>;

export function targetResponder(target: Target): Responder {
  return async ({ input, context }, call) => {
    if (input.kind === 'brief') {
      if (!call.patient) throw new Error(`Suite "${call.suite}" has no model to play its briefs.`);
      const { simulate } = await import('../simulation/simulate.ts');
      // The patient is sampled afresh, so no part of the conversation may be a replay.
      const conversation = new Conversation(target, context, { ...call, cache: undefined });
      return simulate(input.brief, call.patient, conversation, call).finally(() => conversation.end());
    }
    const conversation = new Conversation(target, context, call);
    const messages = openingMessages(input);
    try {
      await conversation.send(
        messages,
        input.kind === 'value' ? input.value : (messages.at(-1)?.content ?? ''),
      );
      return { status: 'answered', transcript: conversation.transcript() };
    } catch (error) {
      return failureOf(error, call.signal);
    } finally {
      await conversation.end();
    }
  };
}
