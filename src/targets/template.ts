import { UsageError } from '../core/errors.ts';
import { asText, isObject, type Json, type JsonObject, valueAt } from '../core/json.ts';
import { didYouMean, listOf } from '../core/words.ts';

// `{{name}}` or `{{name.path}}`. Other braces, such as those of a JSON example, are text.
const VARIABLE = /(\\?)\{\{ *([A-Za-z_]\w*(?:\.[^{}\n]*[^{}\s])?) *\}\}/g;

export interface Template {
  /** The paths that it names, such as `input.drug`. */
  variables: string[];
  /** `place` says whose values these are, for the error if one is missing. */
  text(values: JsonObject, place: string): string;
  /** As `text`, except that a template of one variable and nothing else gives the value itself. */
  value(values: JsonObject, place: string): Json;
}

/** Values are put in once and never read as a template. `\{{name}}` stands for the braces themselves. */
export function parseTemplate(source: string, roots: readonly string[], place: string): Template {
  const found = [...source.matchAll(VARIABLE)].filter(([, escaped]) => !escaped);
  const variables = found.map(([, , path = '']) => path);
  const unknown = variables.find((path) => !roots.includes(rootOf(path)));
  if (unknown !== undefined) {
    throw new UsageError(`There is no variable {{${unknown}}}.`, {
      place,
      remedy: `${didYouMean(rootOf(unknown), roots)} Write \\{{${unknown}}} for the text itself.`,
    });
  }
  const whole = found[0]?.[0] === source ? variables[0] : undefined;
  const text: Template['text'] = (values, where) =>
    source.replace(VARIABLE, (match, escaped, path) =>
      escaped ? match.slice(1) : asText(variable(values, path, where)),
    );
  return { variables, text, value: whole ? (values, where) => variable(values, whole, where) : text };
}

export function rootOf(path: string): string {
  return path.replace(/\..*/, '');
}

export function variable(values: JsonObject, path: string, place: string): Json {
  const value = valueAt(values, path);
  if (value !== undefined) return value;
  throw new UsageError(`There is no value for {{${path}}}: ${whereItEnds(values, path)}.`, {
    place,
    remedy: 'Supply it, or take it out of the template.',
  });
}

/** Says how far a path leads, by keys alone, since values may be patient text. */
export function whereItEnds(root: Json, path: string): string {
  const keys = path.split('.');
  while (keys.length > 0 && valueAt(root, keys.join('.')) === undefined) keys.pop();
  const value = valueAt(root, keys.join('.'));
  const name = keys.length > 0 ? `"${keys.join('.')}"` : 'the top level';
  if (Array.isArray(value)) return `${name} is a list of ${value.length}`;
  if (isObject(value)) return `${name} has ${listOf(Object.keys(value), 20) || 'no keys'}`;
  return `${name} is ${typeof value === 'string' ? 'text' : value === null ? 'null' : `a ${typeof value}`}`;
}
