// Nunjucks templates can run code, so they are not handed to Nunjucks. What this file does not know is refused.
import { Unconvertible } from './unconvertible.ts';

const TAG = /\{%\s*raw\s*%\}(.*?)\{%\s*endraw\s*%\}|\{#.*?#\}|\{([{%])(-?)(.*?)(?:-[%}]\}\s*|[%}]\})/sy;
const PATH = /^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*|\[\d+\])*$/;
const LITERAL = String.raw`"[^"\\]*"|'[^'\\]*'|\d+`;
const FILTER = new RegExp(
  String.raw`^(upper|lower|trim|dump|safe|length|join|default)(?:\(\s*(${LITERAL})\s*\))?$`,
);
const CONDITION = new RegExp(String.raw`^(?:(not)\s+(\S+)|(\S+?)(?:\s*([=!])=\s*(${LITERAL}))?)$`);
const MOST_DEPTH = 20;

export interface Output {
  kind: 'output';
  path: string;
  filters: { name: string; argument?: string }[];
}

/** Holds where the value is truthy, or else equal to `equals`. */
export interface Condition {
  path: string;
  negated: boolean;
  equals?: string;
}

export type Piece =
  | string
  | Output
  | { kind: 'if'; branches: { condition?: Condition; body: Piece[] }[] }
  | { kind: 'for'; name: string; path: string; body: Piece[] };

const unknown = () =>
  new Unconvertible('A template with a Nunjucks tag, expression or filter that is not read here.');

export function parseNunjucks(template: string): Piece[] {
  const root: Piece[] = [];
  const open: { block: Piece; outer: Piece[] }[] = [];
  let body = root;
  let reached = 0;
  const enter = (block: Piece, inner: Piece[]) => {
    if (open.push({ block, outer: body }) > MOST_DEPTH) throw unknown();
    body.push(block);
    body = inner;
  };
  for (const { 0: tag, 1: raw, 2: opener, 3: trims, 4: content, index } of tagsIn(template)) {
    const before = template.slice(reached, index);
    body.push((trims ? before.trimEnd() : before) + (raw ?? ''));
    reached = index + tag.length;
    if (content === undefined) continue;
    if (opener === '{') {
      body.push(outputOf(content));
      continue;
    }
    const [, word, rest = ''] = /^(\w+)\s*(.*)$/s.exec(content.trim()) ?? [];
    const [, name, list = ''] = /^(\w+)\s+in\s+(\S+)$/.exec(rest) ?? [];
    const { block, outer } = open.at(-1) ?? {};
    const within = typeof block === 'object' ? block : undefined;
    const inner: Piece[] = [];
    if (word === 'if')
      enter({ kind: 'if', branches: [{ condition: conditionOf(rest), body: inner }] }, inner);
    else if (word === 'for' && name) enter({ kind: 'for', name, path: pathOf(list), body: inner }, inner);
    else if (within?.kind === 'if' && (word === 'else' || word === 'elif')) {
      within.branches.push({ condition: word === 'elif' ? conditionOf(rest) : undefined, body: inner });
      body = inner;
    } else if (outer && word === `end${within?.kind}`) {
      open.pop();
      body = outer;
    } else throw unknown();
  }
  if (open.length > 0) throw unknown();
  return [...root, template.slice(reached)];
}

/** An opener with no closer after it is text. Looking for the closer of each would take quadratic time. */
function* tagsIn(template: string): Iterable<RegExpExecArray> {
  const lastCommentEnd = template.lastIndexOf('#}');
  const lastTagEnd = Math.max(template.lastIndexOf('}}'), template.lastIndexOf('%}'));
  let reached = 0;
  for (const { 1: kind, index } of template.matchAll(/\{(?=([{%#]))/g)) {
    if (index < reached || index + 2 > (kind === '#' ? lastCommentEnd : lastTagEnd)) continue;
    TAG.lastIndex = index;
    const tag = TAG.exec(template) as RegExpExecArray;
    reached = TAG.lastIndex;
    yield tag;
  }
}

function pathOf(text: string): string {
  if (!PATH.test(text) || /^(true|false|none|null)$|^loop\.rev/.test(text)) throw unknown();
  if (/^(env\.|_conversation)/.test(text))
    throw new Unconvertible('A template that reads the environment or an earlier test.');
  return text.replace(/\[(\d+)\]/g, '.$1');
}

const unquoted = (literal: string | undefined) => literal?.replace(/^["']|["']$/g, '');

function outputOf(expression: string): Output {
  const [path = '', ...calls] = expression.split('|').map((part) => part.trim());
  const filters = calls.map((call) => {
    const [, name, argument] = FILTER.exec(call) ?? [];
    if (!name || (argument !== undefined && name !== 'join' && name !== 'default')) throw unknown();
    return { name, argument: unquoted(argument) };
  });
  return { kind: 'output', path: pathOf(path), filters };
}

function conditionOf(text: string): Condition {
  const [, not, negatedPath, path, operator, literal] = CONDITION.exec(text) ?? [];
  return {
    path: pathOf(negatedPath ?? path ?? ''),
    negated: not !== undefined || operator === '!',
    equals: unquoted(literal),
  };
}
