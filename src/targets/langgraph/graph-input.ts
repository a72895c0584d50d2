import { randomUUID } from 'node:crypto';
import { UsageError } from '../../core/errors.ts';
import { isObject, type JsonObject } from '../../core/json.ts';
import type { GraphTargetSpec } from '../../project/schema/target.ts';
import { casePlace } from '../check-variables.ts';
import type { TargetPayload, TargetSetting } from '../target.ts';
import type { GraphRun } from './graph-runtime.ts';
import { readMessages } from './read-messages.ts';

type Input = Pick<GraphRun, 'context' | 'configurable' | 'known'> & { state: JsonObject };

/** What a graph is given for one turn. Its thread already holds the first `held` messages. */
export function graphInput(payload: TargetPayload, held: number, { contextIn }: GraphTargetSpec): Input {
  const { input, context, prompts, options, images } = payload;
  const messages = payload.messages.slice(held).map(langChainMessage);
  const given: JsonObject = isObject(input)
    ? { ...(images.length > 0 && { messages }), ...input }
    : { messages };
  // By these ids, a scripted reply is never taken for the graph's own.
  if (Array.isArray(given.messages)) {
    given.messages = given.messages.map((item) => (isObject(item) ? { id: randomUUID(), ...item } : item));
  }
  const fields = isObject(context) ? context : {};
  return {
    // A reducer would add the context again on every turn.
    state: contextIn === 'state' && held === 0 ? { ...fields, ...given } : given,
    configurable: { ...(contextIn === 'configurable' && fields), prompts, options },
    ...(contextIn === undefined && isObject(context) && { context }),
    known: readMessages(given.messages).map(({ key }) => key),
  };
}

function langChainMessage({ role, content, images }: TargetPayload['messages'][number]): JsonObject {
  if (!images) return { role, content };
  const pictures = images.map((url) => ({ type: 'image_url', image_url: { url } }));
  return { role, content: [...(content ? [{ type: 'text', text: content }] : []), ...pictures] };
}

export function checkContexts(suites: TargetSetting['suites'], place: string): void {
  for (const { name, cases } of suites) {
    const odd = cases.find(({ context }) => context !== undefined && !isObject(context));
    if (!odd) continue;
    throw new UsageError('A graph takes its context as named fields.', {
      place: casePlace(place, name, odd.id),
      remedy: 'Write it as an object, such as { record: ... }.',
    });
  }
}
