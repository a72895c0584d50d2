import type { Feedback } from '../../core/conversation.ts';
import { isDeeperThan, isObject, type Json, type JsonObject } from '../../core/json.ts';
import type { Message } from '../../core/transcript.ts';
import { MOST_DEPTH } from '../ingest/delivery.ts';
import { parseExactly } from '../ingest/read/values.ts';
import { fieldMeaning } from './field-meaning.ts';
import type { Pseudonym } from './pseudonyms.ts';
import { isKept, redactPatterns } from './redact-patterns.ts';

/** An id that could be a word or a dose, such as `steady` or `500`, or that is a date, is not looked for in text. */
const DISTINCTIVE_ID = /^(?!\d{4}-\d\d-\d\d$)(?=.*\d)(?:(?=.*[a-z]).{5,200}|.{7,200})$/i;

/** Ten digits, as in a phone number. Counts such as a viral load stay below it. */
const LEAST_IDENTIFYING = 1e9;

const JSON_START = /^\s{0,9}(?:\[\s{0,9})?\{\s{0,9}"/;

/** JSON in a text in JSON in a text. */
const MOST_PACKINGS = 3;

/** Removes identifiers from the texts and values of one request. Calls repeat their history, so it remembers. */
export class Redactor {
  readonly #pseudonym: Pseudonym;
  readonly #keep: readonly string[];
  readonly #finish: (text: string) => string;
  readonly #redacted = new Map<string, string>();
  readonly #pseudonyms = { subject: new Map<string, string>(), thread: new Map<string, string>() };
  #ids: string[] = [];
  #packings = 0;

  /** `finish` is applied to each text after the patterns. */
  constructor(pseudonym: Pseudonym, keep: readonly string[], finish: (text: string) => string) {
    this.#pseudonym = pseudonym;
    this.#keep = keep;
    this.#finish = finish;
  }

  /** The sender's ids for what is redacted next, which are removed wherever they are quoted. */
  lookFor(ids: Iterable<string | undefined>): void {
    this.#ids = [...new Set(ids)].filter((id): id is string => id !== undefined && DISTINCTIVE_ID.test(id));
  }

  pseudonym(kind: 'subject' | 'thread', id: string): string {
    const pseudonym = this.#pseudonyms[kind].get(id) ?? this.#pseudonym(kind, id);
    this.#pseudonyms[kind].set(id, pseudonym);
    return pseudonym;
  }

  /** For the names of fields and services, which must stay recognisable, and so skip the team's own redaction. */
  name(original: string): string {
    let text = original;
    for (const id of this.#ids) if (text.includes(id)) text = withoutId(text, id);
    let redacted = this.#redacted.get(text);
    if (redacted === undefined) {
      redacted = redactPatterns(text, this.#keep);
      this.#redacted.set(text, redacted);
    }
    return redacted;
  }

  /** Text that is itself JSON, as a tool's result often is, has fields whose names tell more than patterns can. */
  text(text: string): string {
    const inner = this.#packings < MOST_PACKINGS && JSON_START.test(text) ? parseExactly(text) : undefined;
    if (inner === undefined || isDeeperThan(inner, MOST_DEPTH)) return this.#finish(this.name(text));
    this.#packings++;
    const redacted = JSON.stringify(this.value(inner));
    this.#packings--;
    // Parsing hides a repeated key, so the text keeps its layout only if the patterns too find nothing.
    return redacted === JSON.stringify(inner) && this.name(text) === text ? text : redacted;
  }

  value(value: Json): Json {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return value < LEAST_IDENTIFYING ? value : this.#number(value);
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    return isObject(value) ? this.fields(value) : value;
  }

  fields(fields: JsonObject): JsonObject {
    const redacted: JsonObject = {};
    for (const name in fields) {
      if (name !== '__proto__') redacted[this.name(name)] = this.#field(name, fields[name] ?? null);
    }
    return redacted;
  }

  message({ role, content, images }: Message): Message {
    return { role, content: this.text(content), images };
  }

  feedback({ key, score, value, comment, correction }: Feedback): Feedback {
    return {
      key: this.name(key),
      score,
      value: value && this.value(value),
      comment: comment && this.text(comment),
      correction: correction && this.value(correction),
    };
  }

  #number(number: number): Json {
    const redacted = this.name(String(number));
    return redacted === String(number) ? number : redacted;
  }

  #field(name: string, value: Json): Json {
    const meaning = fieldMeaning(name);
    if (meaning === null || value === null || value === '' || typeof value === 'boolean')
      return this.value(value);
    if (meaning === 'identifier' && typeof value === 'string' && isKept(value, this.#keep)) return value;
    if (meaning === 'identifier' || meaning === 'secret') return `[${meaning}]`;
    if (typeof value === 'object') return this.value(value);
    if (meaning !== 'version') return this.pseudonym(meaning, String(value));
    return /^\d{1,4}(\.\d{1,5}){1,3}$/.test(String(value)) ? value : this.value(value);
  }
}

/** Where it only lies within a longer figure, it stays. */
function withoutId(text: string, id: string): string {
  return text.replaceAll(id, (_, at: number) => {
    const end = at + id.length;
    const continues = /\d\.?$/.test(text.slice(Math.max(0, at - 2), at)) && /^\d/.test(id);
    const goesOn = /^\.?\d/.test(text.slice(end, end + 2)) && /\d$/.test(id);
    return continues || goesOn ? id : '[id]';
  });
}
