import { isObject, type Json, type JsonObject, valueAt } from '../../core/json.ts';
import { type Condition, type Output, type Piece, parseNunjucks } from './parse-nunjucks.ts';
import { Unconvertible } from './unconvertible.ts';

/** promptfoo takes the whole of such a text as it is. `{{` is sought back from each line's end, so only once. */
const UNCLOSED = /\{%[^%]*$|$(?<=\{\{[^}\n\r\u2028\u2029]*)|\{#[^#]*$/m;
const RESOLVING_ROUNDS = 5;
const LONGEST = 80_000_000;
const MOST_LOOPS = 100_000;

type Value = Json | undefined;

const printed = (value: Value): string => (isObject(value) ? '[object Object]' : String(value ?? ''));
const misapplied = () =>
  new Unconvertible('A template whose filter or loop is given the wrong kind of value.');

function lookUp(vars: JsonObject, path: string): Value {
  const owner = path.endsWith('.length') ? valueAt(vars, path.slice(0, -7)) : undefined;
  return typeof owner === 'string' ? owner.length : valueAt(vars, path);
}

function filtered(value: Value, { name, argument }: Output['filters'][number]): Value {
  if (name === 'safe') return value;
  if (name === 'dump') return JSON.stringify(value);
  if (name === 'default') return value === undefined ? argument : value;
  if (Array.isArray(value) && name === 'length') return value.length;
  if (Array.isArray(value) && name === 'join') return value.join(argument ?? '');
  if (typeof (value ?? '') !== 'string' || (name === 'join' && value !== undefined)) throw misapplied();
  const text = printed(value);
  if (name === 'length') return text.length;
  return name === 'upper' ? text.toUpperCase() : name === 'lower' ? text.toLowerCase() : text.trim();
}

function holds({ path, negated, equals }: Condition, vars: JsonObject): boolean {
  const value = lookUp(vars, path);
  return (
    (equals === undefined ? Boolean(value) : value !== undefined && printed(value) === equals) !== negated
  );
}

/** A variable with no value is empty, as it is in promptfoo. */
export function render(template: string, given: JsonObject): string {
  let [text, loops] = ['', 0];
  function write(pieces: Piece[], vars: JsonObject): void {
    for (const piece of pieces) {
      if (typeof piece === 'string') text += piece;
      else if (piece.kind === 'output')
        text += printed(piece.filters.reduce(filtered, lookUp(vars, piece.path)));
      else if (piece.kind === 'if')
        write(piece.branches.find(({ condition }) => !condition || holds(condition, vars))?.body ?? [], vars);
      else {
        const items = lookUp(vars, piece.path) || [];
        if (!Array.isArray(items)) throw misapplied();
        loops += items.length;
        const { length } = items;
        for (const [index0, item] of items.entries()) {
          const loop = {
            index0,
            index: index0 + 1,
            first: index0 === 0,
            last: index0 === length - 1,
            length,
          };
          write(piece.body, { ...vars, [piece.name]: item, loop });
        }
      }
      if (text.length > LONGEST || loops > MOST_LOOPS)
        throw new Unconvertible('A template that grows past any use.');
    }
  }
  write(parseNunjucks(template), given);
  return text;
}

/** For a prompt that is text. */
export function renderText(template: string, vars: JsonObject): string {
  const inText = Object.entries(vars).map(([name, value]) => [
    name,
    typeof value === 'string' && isUsed(name, template) && isTemplate(value, vars)
      ? render(value, vars)
      : value,
  ]);
  return isVerbatim(template) ? template : render(template, Object.fromEntries(inText));
}

export function isVerbatim(text: string): boolean {
  return UNCLOSED.test(text) && !/\{%\s*endraw\s*%\}/.test(text);
}

const isUsed = (name: string, template: string) => template.includes(name);

/** A value is rendered too, unless it names a variable that is not there. */
function isTemplate(value: string, vars: JsonObject): boolean {
  if (!/\{[{%#]/.test(value) || isVerbatim(value)) return false;
  return [...value.matchAll(/\{\{\s*([A-Za-z_]\w*)/g)].every(([, name = '']) => Object.hasOwn(vars, name));
}

/** For a prompt that is JSON. */
export function renderJson(value: Json, vars: JsonObject): Json {
  if (typeof value === 'string') return render(value, vars);
  if (Array.isArray(value)) return value.map((item) => renderJson(item, vars));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, renderJson(item, vars)]));
}

/** Drops a final line break from each value, and fills in the variables that name one another. */
export function resolveVars(given: JsonObject): JsonObject {
  const vars = new Map(
    Object.entries(given).map(([name, value]) => [
      name,
      typeof value === 'string' ? value.replace(/\n$/, '') : value,
    ]),
  );
  for (let round = 0; round < RESOLVING_ROUNDS; round++) {
    for (const [name, value] of vars) {
      if (typeof value !== 'string') continue;
      const filled = value.replace(/\{\{\s*(\w+)\s*\}\}/, (tag, other) =>
        vars.has(other) ? String(vars.get(other)) : tag,
      );
      if (filled.length > LONGEST)
        throw new Unconvertible('Variables that repeat one another past any useful length.');
      vars.set(name, filled);
    }
  }
  return Object.fromEntries(vars);
}
