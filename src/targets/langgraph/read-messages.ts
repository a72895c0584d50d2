import { bytesHash } from '../../core/hash.ts';
import { isObject } from '../../core/json.ts';

export interface StateMessage {
  /** Its id, or else its place and text. */
  key: string;
  isAi: boolean;
  text: string;
  toolCalls: Record<string, unknown>[];
  /** The tool call that it answers. */
  answers?: unknown;
}

/** Reads LangChain's message objects, their JSON from a server, and plain `{ role, content }`. */
export function readMessages(messages: unknown): StateMessage[] {
  return objectsIn(messages).map((message, index) => {
    const text = textOf(message.content);
    return {
      key: typeof message.id === 'string' ? message.id : `${index}:${bytesHash(text)}`,
      isAi: ['ai', 'assistant', 'AIMessageChunk'].includes(String(message.role ?? message.type)),
      text,
      toolCalls: objectsIn(message.tool_calls),
      answers: message.tool_call_id,
    };
  });
}

/** Leaves out reasoning and every other block that a patient does not read. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content
    .map((block) => textOf(isObject(block) ? block.type === 'text' && block.text : block))
    .join('');
}

export function objectsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
