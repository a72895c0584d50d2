import { asText, type JsonObject } from '../core/json.ts';
import type { Message } from '../core/transcript.ts';
import { checkVariables } from './check-variables.ts';
import type { TargetRequest, TargetSetting } from './target.ts';
import { parseTemplate, rootOf } from './template.ts';

const VARIABLES = ['input', 'context', 'options', 'prompts'];

/**
 * How a `model` target's prompt meets a case. A prompt that names the input replaces the latest user
 * message; any other is the system message. Context that it does not name is added to the system message.
 */
export function modelPrompt(
  place: string,
  options: JsonObject,
  { prompts, suites }: TargetSetting,
): (request: TargetRequest, casePlace: string) => Message[] {
  const template = parseTemplate(prompts.prompt ?? '', VARIABLES, `${place}.prompt`);
  checkVariables(template.variables, { options, prompts }, suites, place);
  const named = new Set(template.variables.map(rootOf));
  return ({ input, messages, context }, casePlace) => {
    const prompt = template.text(
      { input, options, prompts, ...(context !== undefined && { context }) },
      casePlace,
    );
    const system = [
      named.has('input') ? '' : prompt,
      context === undefined || named.has('context') ? '' : `Context:\n${asText(context)}`,
    ].filter((part) => part.trim() !== '');
    const conversation = named.has('input') ? withLatest(messages, prompt) : messages;
    return system.length > 0 ? withSystem(conversation, system.join('\n\n')) : conversation;
  };
}

function withLatest(messages: Message[], content: string): Message[] {
  const latest = messages.findLastIndex(({ role }) => role === 'user');
  if (latest < 0) return [...messages, { role: 'user', content }];
  return messages.map((message, index) => (index === latest ? { ...message, content } : message));
}

/** Many chat templates accept only one system message. */
function withSystem(messages: Message[], content: string): Message[] {
  const [first, ...rest] = messages;
  if (first?.role !== 'system') return [{ role: 'system', content }, ...messages];
  return [{ role: 'system', content: `${content}\n\n${first.content}` }, ...rest];
}
