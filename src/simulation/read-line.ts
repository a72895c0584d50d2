import { isObject } from '../core/json.ts';
import { parseJson } from '../core/parse-json.ts';

/** One answer of the simulator. All but `message` are its claims. */
export interface Line {
  /** A quotation from the target's last reply, or empty. Undefined where the simulator did not say. */
  advice: string | undefined;
  message: string;
  /** Hidden facts, numbered from 1. */
  revealed: number[];
  done: boolean;
}

/** Whatever surrounds the object, such as a code fence or a note, is dropped. */
export function readLine(text: string): Line | { problem: string } {
  const parsed = parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  if (!isObject(parsed) || typeof parsed.message !== 'string') {
    return { problem: 'it was not one JSON object with a message' };
  }
  const { advice, message, revealed, done } = parsed;
  return {
    advice: typeof advice === 'string' ? advice.trim() : undefined,
    message: message.trim(),
    revealed: Array.isArray(revealed) ? revealed.map(Number) : [],
    done: done === true,
  };
}
