import { randomUUID } from 'node:crypto';
import { type Case, openingMessages } from '../core/case.ts';
import { messageOf, UnavailableError, UsageError } from '../core/errors.ts';
import { asText } from '../core/json.ts';
import type { Answer } from '../core/result.ts';
import type { Transcript } from '../core/transcript.ts';
import type { Target, TargetCall } from '../targets/target.ts';

/** Gets one answer to a case. Only a `UsageError` or an aborted signal rejects. */
export type Responder = (testCase: Case, call: TargetCall & { sample: number }) => Promise<Answer>;

export function targetResponder(target: Target): Responder {
  return async (testCase, call) => {
    try {
      return { status: 'answered', transcript: await converse(target, testCase, call) };
    } catch (error) {
      if (error instanceof UsageError || call.signal.aborted) throw error;
      return { status: error instanceof UnavailableError ? 'error' : 'crashed', message: messageOf(error) };
    }
  };
}

async function converse(target: Target, { input, context }: Case, call: TargetCall): Promise<Transcript> {
  const messages = openingMessages(input);
  const latest =
    input.kind === 'value' ? input.value : (messages.findLast(({ role }) => role === 'user')?.content ?? '');
  const { output, origin, ...details } = await target.respond(
    { input: latest, messages, context, thread: randomUUID() },
    call,
  );
  return {
    origin,
    messages: [...messages, { role: 'assistant', content: asText(output) }],
    turns: [{ message: messages.length, ...(typeof output !== 'string' && { data: output }), ...details }],
  };
}
