import { Composer, type Document, isScalar, Lexer, LineCounter, Parser, visit, type YAMLError } from 'yaml';
import { messageOf, UsageError } from '../core/errors.ts';
import { isDeeperThan, MOST_DEPTH } from '../core/json.ts';
import { refuseAliasGrowth } from './refuse-alias-growth.ts';
import { yamlOffsets } from './yaml-offsets.ts';

const MOST_ALIASES = 10_000;
/** The parser takes up to a hundred times a text's size in memory. */
const MOST_MEGABYTES = 20;
const TOO_DEEP = `It nests more than ${MOST_DEPTH} levels deep.`;

export type Path = readonly PropertyKey[];

export interface ParsedYaml {
  value: unknown;
  /** The line of the key or item at `path`, or of the nearest one above it that exists. */
  lineOf(path: Path): number;
  /** Keys of the mapping at `path`, as the file orders them. An object would put numeric keys first. */
  inWrittenOrder(path: Path, keys: string[]): string[];
}

type Refuse = (offset: number, problem: string, remedy: string) => UsageError;

export function parseYaml(text: string, file: string): ParsedYaml {
  if (text.length > MOST_MEGABYTES * 2 ** 20) {
    throw new UsageError(`This is more than the limit of ${MOST_MEGABYTES} MB for YAML.`, {
      place: file,
      remedy: 'Split it, or save it as JSON lines.',
    });
  }
  const lines = new LineCounter();
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const refuse: Refuse = (offset, problem, remedy) =>
    new UsageError(problem, { place: `${file}, line ${lineAt(offset)}`, remedy });
  const document = toDocument(text.replace(/\r(?!\n)/g, '\n'), lines, refuse);
  refuseLostText(document, refuse);
  refuseAliasGrowth(document, file);
  keepLeadingZeros(document);
  const offsetOf = yamlOffsets(document);
  return {
    value: toValue(document, file),
    lineOf: (path) => lineAt(offsetOf(path)),
    inWrittenOrder: (path, keys) =>
      keys
        .map((key) => ({ key, offset: offsetOf([...path, key]) }))
        .sort((a, b) => a.offset - b.offset)
        .map(({ key }) => key),
  };
}

function toDocument(text: string, lines: LineCounter, refuse: Refuse): Document {
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ merge: true, stringKeys: true, uniqueKeys: false });
  const [first, second] = composer.compose(shallowTokens(text, lines, refuse), true, text.length);
  const document = first as Document;
  // An unknown tag is only a warning to the parser, but it swallows the first word of the text.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const [offset] = error.pos;
    throw refuse(offset, ...explain(error, text.split('\n')[lines.linePos(offset).line - 1] ?? ''));
  }
  if (!second) return document;
  throw refuse(
    second.range[0],
    'A second YAML document starts here.',
    'Remove the --- line, or use two files.',
  );
}

/** Stops at the first level too many, before the rest is parsed. */
function* shallowTokens(text: string, lines: LineCounter, refuse: Refuse) {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and the innermost value.
    if (parser.stack.length > MOST_DEPTH + 2) throw refuse(parser.offset, TOO_DEEP, 'Flatten it.');
  }
  yield* parser.end();
}

function explain({ code, message }: YAMLError, line: string): [problem: string, remedy: string] {
  if (code === 'TAB_AS_INDENT') return ['YAML cannot be indented with tabs.', 'Use spaces.'];
  if (code === 'BAD_DQ_ESCAPE') {
    return ['A backslash in double quotes starts an escape.', 'Use single quotes for patterns and paths.'];
  }
  const problem = `This is not valid YAML: ${withoutQuotation(message)}.`;
  if (line.includes('\u00a0')) return [problem, 'Replace the no-break space on this line with a plain one.'];
  if (line.startsWith('```')) return [problem, 'Remove the Markdown fence.'];
  return [problem, 'Check the indentation, and quote text that holds a colon or starts with a symbol.'];
}

/** After a colon, the library's messages quote the file, which may hold a patient's words. */
function withoutQuotation(message: string): string {
  return message.replace(/: .*/s, '');
}

function refuseLostText(document: Document, refuse: Refuse): void {
  visit(document, {
    Scalar(_, { type, value, comment, range }) {
      if (type !== 'PLAIN' || typeof value !== 'string' || !/^\d/.test(comment ?? '')) return;
      throw refuse(
        range?.[0] ?? 0,
        'A # before a number starts a comment, which cuts this text short.',
        'Quote the text, or put a space after the #.',
      );
    },
    Map(_, { items, flow }) {
      const seen = new Set<unknown>();
      for (const { key, value } of items) {
        if (!isScalar(key)) continue;
        const offset = key.range?.[0] ?? 0;
        if (seen.has(key.value))
          throw refuse(offset, 'This key appears twice.', 'Rename or remove one of the two.');
        // In `{ input: Stop, or go on? }`, the input ends at the comma and the rest is a key.
        if (flow && value === null) {
          throw refuse(
            offset,
            'A key between braces has no value.',
            'Quote text that holds a comma, and put a space after each colon.',
          );
        }
        seen.add(key.value);
      }
    },
  });
}

/** `0093` is a code, such as a drug's or a record's, and not the number 93. */
function keepLeadingZeros(document: Document): void {
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && /^0\d+$/.test(node.source ?? '')) node.value = node.source;
    },
  });
}

function toValue(document: Document, place: string): unknown {
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    throw new UsageError(`Its aliases cannot be expanded: ${withoutQuotation(messageOf(error))}.`, {
      place,
      remedy: `Quote text that starts with *, and repeat an anchor at most ${MOST_ALIASES} times.`,
    });
  }
  // Aliases can nest a value deeper than it is written, or inside itself.
  if (isDeeperThan(value, MOST_DEPTH)) throw new UsageError(TOO_DEEP, { place, remedy: 'Flatten it.' });
  return value;
}
