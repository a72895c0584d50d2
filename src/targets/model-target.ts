import { contentHash } from '../core/hash.ts';
import { isObject, type Json } from '../core/json.ts';
import { NO_USAGE } from '../core/transcript.ts';
import type { Generation } from '../models/model.ts';
import type { ModelTargetSpec } from '../project/schema/target.ts';
import { checkOutput, excerpt } from './check-reply.ts';
import { casePlace } from './check-variables.ts';
import { modelPrompt } from './model-prompt.ts';
import type { Target, TargetSetting } from './target.ts';

export function openModelTarget(place: string, spec: ModelTargetSpec, setting: TargetSetting): Target {
  const { schema, options = {} } = spec;
  const model = setting.models.get(spec.model, place);
  // Two local servers often give different models one name, so the configuration's name counts too.
  const asked = { model: model.identity, name: spec.model, version: spec.version, schema };
  const messagesFor = modelPrompt(place, options, setting);
  return {
    async respond(request, { suite, caseId, readImage, signal, cache }) {
      signal.throwIfAborted();
      const messages = messagesFor(request, casePlace(place, suite, caseId));
      const key = cache ? contentHash('model-reply/1', { ...asked, messages, salt: model.cacheSalt }) : '';
      const kept = await cache?.get(key);
      if (isObject(kept) && kept.output !== undefined) {
        const dropped = Array.isArray(kept.dropped) ? kept.dropped.map(String) : undefined;
        return { output: kept.output, steps: [], origin: 'cached', usage: NO_USAGE, dropped };
      }
      const generation = await model.generate({ messages, schema, readImage, signal });
      const { usage, latencyMs, dropped } = generation;
      const reply = {
        output: outputOf(generation, schema !== undefined),
        ...(dropped.length > 0 && { dropped }),
      };
      cache?.set(key, reply);
      return { ...reply, steps: [], origin: 'live', usage, latencyMs };
    },
    async close() {},
  };
}

function outputOf({ text, truncated }: Generation, structured: boolean): Json {
  if (truncated) throw new Error('The reply was cut off at the token limit. Raise the model’s maxTokens.');
  checkOutput(text);
  return structured ? checkOutput(parseStructured(text)) : text;
}

function parseStructured(text: string): Json {
  try {
    return JSON.parse(text.trim().replace(/^```(?:json)?(.*)```$/is, '$1'));
  } catch {
    throw new Error(`The reply is not the JSON that the schema asks for: ${excerpt(text)}`);
  }
}
