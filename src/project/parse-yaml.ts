import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { messageOf, UsageError } from '../core/errors.ts';
import { isDeeperThan } from '../core/json.ts';

const MOST_DEPTH = 100;

export interface ParsedYaml {
  value: unknown;
  /** The line of the key or item at `path`, or of the nearest one above it that exists. */
  lineOf(path: readonly PropertyKey[]): number;
}

export function parseYaml(text: string, file: string): ParsedYaml {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, stringKeys: true });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);
  const [error] = document.errors;
  if (error) {
    throw new UsageError(`This is not valid YAML: ${error.message}.`, {
      place: `${file}, line ${lineAt(error.pos[0])}`,
      remedy: 'Check the indentation, and quote text that holds a colon.',
    });
  }
  return { value: toValue(document, file), lineOf: (path) => lineAt(offsetOf(document, path)) };
}

function toValue(document: Document, file: string): unknown {
  try {
    const value = document.toJS();
    if (isDeeperThan(value, MOST_DEPTH)) throw new Error(`It nests more than ${MOST_DEPTH} levels deep`);
    return value;
  } catch (error) {
    throw new UsageError(`${messageOf(error)}.`, { place: file, remedy: 'Use fewer aliases and levels.' });
  }
}

function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const start = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}
