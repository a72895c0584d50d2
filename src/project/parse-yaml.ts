import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type YAMLError,
} from 'yaml';
import { messageOf, UsageError } from '../core/errors.ts';

const MOST_DEPTH = 100;
const MOST_ALIASES = 10_000;
const TOO_DEEP = `It nests more than ${MOST_DEPTH} levels deep.`;

export type Path = readonly PropertyKey[];

export interface ParsedYaml {
  value: unknown;
  /** The line of the key or item at `path`, or of the nearest one above it that exists. */
  lineOf(path: Path): number;
  /** Keys of the mapping at `path`, as the file orders them. An object would put numeric keys first. */
  inWrittenOrder(path: Path, keys: string[]): string[];
}

export function parseYaml(text: string, file: string): ParsedYaml {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, stringKeys: true });
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);
  // An unknown tag is only a warning to the parser, but it swallows the first word of the text.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const [problem, remedy] = explain(error);
    throw new UsageError(problem, { place: `${file}, line ${lineAt(error.pos[0])}`, remedy });
  }
  return {
    value: toValue(document, file),
    lineOf: (path) => lineAt(offsetOf(document, path)),
    inWrittenOrder: (path, keys) =>
      keys
        .map((key) => ({ key, offset: offsetOf(document, [...path, key]) }))
        .sort((a, b) => a.offset - b.offset)
        .map(({ key }) => key),
  };
}

function explain({ code, message }: YAMLError): [problem: string, remedy: string] {
  switch (code) {
    case 'DUPLICATE_KEY':
      return ['This key appears twice.', 'Rename or remove one of the two.'];
    case 'TAB_AS_INDENT':
      return ['YAML cannot be indented with tabs.', 'Use spaces.'];
    case 'MULTIPLE_DOCS':
      return ['A second YAML document starts here.', 'Remove the --- line, or use two files.'];
    case 'BAD_DQ_ESCAPE':
      return ['A backslash in double quotes starts an escape.', 'Use single quotes for patterns and paths.'];
    case 'RESOURCE_EXHAUSTION':
      return [TOO_DEEP, 'Flatten it.'];
    default:
      return [
        `This is not valid YAML: ${message.slice(0, 100)}.`,
        'Check the indentation, and quote text that holds a colon or starts with a symbol.',
      ];
  }
}

function toValue(document: Document, place: string): unknown {
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    throw new UsageError(`Its aliases cannot be expanded: ${messageOf(error)}.`, {
      place,
      remedy: `Quote text that starts with *, and repeat an anchor at most ${MOST_ALIASES} times.`,
    });
  }
  if (isDeeperThan(value, MOST_DEPTH)) throw new UsageError(TOO_DEEP, { place, remedy: 'Flatten it.' });
  return value;
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(item, depth - 1));
}

function offsetOf(document: Document, path: Path): number {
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
