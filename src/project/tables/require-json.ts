import { messageOf, UsageError } from '../../core/errors.ts';
import { isDeeperThan, type Json, MOST_DEPTH } from '../../core/json.ts';
import { isBottomless } from '../../core/parse-json.ts';

/** The parser's own message is left out, because it quotes the text, which may be a patient's. */
export function requireJson(text: string, place: string): Json {
  if (isBottomless(text)) throw tooDeep(place);
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`This is not valid JSON${faultPosition(text, error)}.`, {
      place,
      remedy: 'Look for a missing bracket, single quotes, NaN, a comment or a comma too many.',
    });
  }
  if (isDeeperThan(value, MOST_DEPTH)) throw tooDeep(place);
  return value;
}

function tooDeep(place: string): UsageError {
  return new UsageError(`It nests more than ${MOST_DEPTH} levels deep.`, { place, remedy: 'Flatten it.' });
}

function faultPosition(text: string, error: unknown): string {
  const lines = text.slice(0, offsetOf(text, messageOf(error))).split('\n');
  const character = `character ${(lines.at(-1)?.length ?? 0) + 1}`;
  return text.includes('\n') ? ` at line ${lines.length}, ${character}` : ` at ${character}`;
}

/** V8 gives a position, or an unexpected character with up to ten on each side, or says that the text ended. */
function offsetOf(text: string, message: string): number {
  const [, token, cut, excerpt] = /^Unexpected token '(.)', (\.{3})?"(.*)"/s.exec(message) ?? [];
  if (token && excerpt) return text.indexOf(token, text.indexOf(excerpt) + (cut ? 10 : 0));
  return Number(/at position (\d+)/.exec(message)?.[1] ?? text.length);
}
