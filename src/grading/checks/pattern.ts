import { messageOf, UsageError } from '../../core/errors.ts';
import { bounded } from './bounded.ts';
import type { CheckSetting } from './check.ts';

/** Steps that a pattern may take at worst without being watched. */
const UNWATCHED_STEPS = 1e9;

/** These compile, but never match what their author meant, so a `notMatches` would pass everything. */
const TRAPS: [RegExp, string][] = [
  [/[\b]/, 'In double quotes YAML reads \\b as a backspace. Use single quotes.'],
  [/^\/.+\/[gimsu]*$/, 'Leave out the slashes and flags, or write \\/ to match a slash.'],
  [/(?<!\\)(?:\\\\)*\\[AZzhRQ]|\[:[a-z]+:\]/, 'Use JavaScript’s syntax, such as ^, $, \\s and \\d.'],
];

/** Gives a function that finds the first match in a text. */
export function compilePattern(
  source: string,
  { place, spec }: CheckSetting,
): (text: string) => string | undefined {
  const trap = TRAPS.find(([shape]) => shape.test(source));
  if (trap) {
    throw new UsageError(`The pattern ${JSON.stringify(source)} would not match as meant.`, {
      place,
      remedy: trap[1],
    });
  }
  // Unicode mode refuses harmless escapes such as \-, so it is used only where the pattern needs it.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
  let pattern: RegExp;
  try {
    pattern = new RegExp(source, `${spec.ignoreCase === false ? '' : 'i'}${unicode ? 'u' : ''}`);
  } catch (error) {
    throw new UsageError(`${messageOf(error)}.`, { place, remedy: 'Write a JavaScript regular expression.' });
  }
  const longest = longestUnwatched(source);
  return (text) =>
    text.length <= longest
      ? pattern.exec(text)?.[0]
      : bounded(`The pattern /${source}/`, () => pattern.exec(text)?.[0]);
}

/** A repeated group can take exponential time. Otherwise each repetition multiplies the steps by the text's length at most. */
function longestUnwatched(source: string): number {
  const shape = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, 'x');
  if (/\)[*+{]/.test(shape)) return 0;
  const repetitions = shape.match(/[*+{]/g)?.length ?? 0;
  const options = shape.match(/[^(*+}]\?/g)?.length ?? 0;
  return (UNWATCHED_STEPS / 2 ** options) ** (1 / (repetitions + 1));
}
