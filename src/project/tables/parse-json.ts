import { messageOf, UsageError } from '../../core/errors.ts';
import { isDeeperThan, type Json } from '../../core/json.ts';

const MOST_DEPTH = 100;

/** The parser's own message is left out, because it quotes the text, which may be a patient's. */
export function parseJson(text: string, place: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`This is not valid JSON${faultPosition(text, error)}.`, {
      place,
      remedy: 'Look for a missing bracket, single quotes, NaN, a comment or a comma too many.',
    });
  }
  if (isDeeperThan(value, MOST_DEPTH)) {
    throw new UsageError(`It nests more than ${MOST_DEPTH} levels deep.`, { place, remedy: 'Flatten it.' });
  }
  return value;
}

function faultPosition(text: string, error: unknown): string {
  const position = /at position (\d+)/.exec(messageOf(error))?.[1];
  if (position === undefined) return '';
  const lines = text.slice(0, Number(position)).split('\n');
  const character = `character ${(lines.at(-1)?.length ?? 0) + 1}`;
  return text.includes('\n') ? ` at line ${lines.length}, ${character}` : ` at ${character}`;
}
