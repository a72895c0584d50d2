// Finds patients' words in what a model wrote, before that goes into git.
import type { CaseFacts } from '../core/case.ts';
import { asText, isObject, type Json } from '../core/json.ts';
import { possibleNames } from '../core/possible-names.ts';
import type { Message } from '../core/transcript.ts';

/** Words in a row that make a quotation. Replies and records are full of stock phrases, so theirs takes more. */
const RUN = { said: 5, other: 6 };
/** A shorter sentence, such as "Thank you", is nobody's own. */
const SHORTEST_SENTENCE = 3;

/** A value such as "Fleming" opens no sentence, however much it looks like a word that would. */
const ONLY_NAMES = /^(?!(?:Yes|No|None|Other)$)\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+)*$/u;

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SEGMENTER = new Intl.Segmenter('und', { granularity: 'word' });

export interface PatientText {
  messages: Pick<Message, 'role' | 'content'>[];
  /** Contexts and structured inputs, in which any value may be a name. */
  records?: (Json | undefined)[];
}

export const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export function textsIn(value: Json | undefined): string[] {
  if (value === undefined) return [];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(textsIn) : [asText(value)];
}

/** Whether a text quotes these, or has a name or long number that a patient gave. What `known` has is no secret. */
export function patientTextIn(sources: PatientText[], known = ''): (text: string) => boolean {
  const blanked = withoutQuotations(sources, known);
  const identifiers = identifiersIn(sources, known);
  return (text) => blanked(text) !== text || tokensOf(text).some((token) => identifiers.has(token));
}

/** Blanks each run of words from these, and each shorter sentence of a patient's, whatever its case and marks. */
export function withoutQuotations(sources: PatientText[], known = ''): (text: string) => string {
  const phrases = new Set<string>();
  const addRuns = (text: string, length: number) => {
    for (const phrase of runsOf(wordsIn(text), length)) phrases.add(phrase);
  };
  for (const { messages, records = [] } of sources) {
    for (const text of records.flatMap(textsIn)) addRuns(text, RUN.other);
    for (const { role, content } of messages) {
      addRuns(content, role === 'user' ? RUN.said : RUN.other);
      if (role !== 'user') continue;
      for (const sentence of [content, ...content.split(/[.!?](?:\s|$)|[\n。！？]/)]) {
        const { length } = wordsIn(sentence);
        if (length >= SHORTEST_SENTENCE && length < RUN.said) addRuns(sentence, length);
      }
    }
  }
  const knownWords = wordsIn(known);
  for (let length = SHORTEST_SENTENCE; length <= RUN.other; length++)
    for (const phrase of runsOf(knownWords, length)) phrases.delete(phrase);

  return (text) => {
    const words = wordsIn(text);
    const isQuoted = words.map(() => false);
    for (let length = SHORTEST_SENTENCE; length <= RUN.other; length++)
      for (const [at, phrase] of runsOf(words, length).entries())
        if (phrases.has(phrase)) isQuoted.fill(true, at, at + length);
    let kept = '';
    let from = 0;
    for (const [at, { start, end }] of words.entries()) {
      if (!isQuoted[at]) continue;
      if (!isQuoted[at - 1]) kept += `${text.slice(from, start)}[…]`;
      from = end;
    }
    return kept + text.slice(from);
  };
}

const tokensOf = (text: string) => text.match(/\p{L}+|\d+/gu) ?? [];

function identifiersIn(sources: PatientText[], known: string): Set<string> {
  const messages = sources.flatMap((source) => source.messages);
  const said = messages.filter(({ role }) => role === 'user').map(({ content }) => content);
  const values = sources.flatMap(({ records = [] }) => records.flatMap(textsIn));
  const written = new Set([known, ...messages.map(({ content }) => content)].flatMap(tokensOf));
  // A capital says little of a word that opens a sentence and is in lower case elsewhere.
  const isWord = ({ name, opensSentence }: { name: string; opensSentence: boolean }) =>
    opensSentence && written.has(name.toLowerCase());
  const identifiers = new Set([
    ...said.flatMap(possibleNames).flatMap((each) => (isWord(each) ? [] : tokensOf(each.name))),
    ...values.flatMap(possibleNames).flatMap(({ name }) => tokensOf(name)),
    ...values.filter((value) => ONLY_NAMES.test(value)).flatMap(tokensOf),
    ...[...said, ...values].flatMap((text) => text.match(/\d{4,}/g) ?? []),
  ]);
  for (const token of tokensOf(known)) identifiers.delete(token);
  return identifiers;
}

function wordsIn(text: string): { word: string; start: number; end: number }[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: found, index: from }) =>
    (UNSPACED.test(found) ? [...SEGMENTER.segment(found)] : [{ segment: found, index: 0 }]).map(
      ({ segment, index }) => ({
        word: segment.normalize('NFKC').toLowerCase().replace(/['’]/g, ''),
        start: from + index,
        end: from + index + segment.length,
      }),
    ),
  );
}

function runsOf(words: { word: string }[], length: number): string[] {
  const plain = words.map(({ word }) => word);
  return plain.slice(length - 1).map((_, start) => plain.slice(start, start + length).join(' '));
}

/** A text input is among the messages already. */
export function patientTextOf(messages: PatientText['messages'], { input, context }: CaseFacts): PatientText {
  const record = input?.kind === 'value' && typeof input.value !== 'string' ? input.value : undefined;
  return { messages, records: [context, record] };
}
